-- No grid writes nodes of more than two neighbouring levels: its own, and their children.

-- How many splits lie between the root and each node that the root's links lead to.
local function levels_of(nodes)
  local levels, queue = { [0] = 0 }, { 0 }
  for _, slot in ipairs(queue) do
    local first = nodes:is_set(slot) and nodes[slot].first_child or -1
    for child = first, first + 3 do
      if first > 0 and not levels[child] then
        levels[child] = levels[slot] + 1
        table.insert(queue, child)
      end
    end
  end
  return levels
end

function judge(run)
  local nodes = run.args.nodes
  local levels = levels_of(nodes)
  for _, writer in ipairs(nodes:writers("grid")) do
    local top, bottom
    for _, slot in ipairs(writer:elements()) do
      local level = levels[slot]
      if level and (not top or level < levels[top]) then top = slot end
      if level and (not bottom or level > levels[bottom]) then bottom = slot end
    end

    if top and levels[bottom] - levels[top] > 1 then
      report {
        message = format("one grid of {} writes nodes of levels {} to {}",
          writer.grid, levels[top], levels[bottom]),
        at = { { writer:access_to(bottom), format("writes {} here", nodes:name_of(bottom)) } },
        why = "in this lab a grid may split nodes, but leaves their children to other grids.",
        fix = "write the four children, and launch a grid that decides whether to split them.",
      }
      if writer.count >= run.args.node_count.expected[0] then run:left_to_one_grid() end
    end
  end
end
