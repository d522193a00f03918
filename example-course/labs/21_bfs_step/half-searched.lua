-- A graph with two to four edges from each node, and a search from node 0 after `steps` steps.
function generate(settings, random)
  local offsets, edges, level = { 0 }, {}, {}
  for node = 1, settings.nodes do
    for _ = 1, random.integer(2, 4) do edges[#edges + 1] = random.integer(0, settings.nodes - 1) end
    offsets[node + 1], level[node] = #edges, node == 1 and 0 or -1
  end

  for step = 1, settings.steps do
    for node = 1, settings.nodes do
      for edge = offsets[node] + 1, offsets[node + 1] do
        local target = edges[edge] + 1 -- Lua's lists count from 1.
        if level[node] == step - 1 and level[target] == -1 then level[target] = step end
      end
    end
  end
  return {
    offsets = offsets, edges = edges, nodes = settings.nodes, level = level, current = settings.steps,
  }
end
