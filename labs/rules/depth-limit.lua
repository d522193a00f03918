-- No grid is nested deeper than a limit.

takes = { limit = "number" }

function judge(run)
  local limit, name = run.settings.limit, run.names.limit
  for _, grid in ipairs(run.grids) do
    if grid.depth > limit then
      report {
        message = format("a grid is launched at depth {}, but {} is {}", grid.depth, name, limit),
        at = { { grid, format("a grid at depth {} launches it", grid.depth - 1) } },
        why = "every level holds a slot of the pending-launch pool until all that is below it is "
          .. "complete. Without a limit, an unlucky input nests until launches are refused.",
        fix = format("pass the depth on to each child, and at {} finish the work without "
          .. "launching. The host's grid has depth 0.", name),
      }
    end
  end
end
