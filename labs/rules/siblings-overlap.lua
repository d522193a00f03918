-- The children of a grid are all free to run at the same time.

function judge(run)
  for _, parent in ipairs(run.grids) do
    local children = parent.children
    for later = 2, #children do
      for earlier = 1, later - 1 do
        if not run:may_overlap(children[earlier], children[later]) then
          report {
            message = format("two children of {} cannot run at the same time", parent),
            at = {
              { children[later], "this child takes turns" },
              { children[earlier], "with this one" },
            },
            why = "a stream starts a grid only when the one before it is complete, with all that "
              .. "it launched. Launches that name no stream share their block's, and a tail "
              .. "launch waits for all its siblings.",
            fix = "launch each child into a stream of its own, or into cudaStreamFireAndForget.",
          }
          break
        end
      end
    end
  end
end
