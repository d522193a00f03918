-- A grid discovers one node at most, and reads the edges of at most one node that is not yet
-- discovered.

takes = { offsets = "array", edges = "array", discovered = "array" }

function prepare(case)
  case.settings.edges:watch("reads")
end

-- A claim is { node, access }: the access by which a grid takes on a node.
local function report_two(run, first, second)
  local writes = first.access.is_write
  local function label(claim)
    return { claim.access, writes and "writes " .. run.settings.discovered:name_of(claim.node)
      or format("reads an edge of node {}", claim.node) }
  end
  report {
    message = format(writes and "one grid discovers both node {} and node {}"
      or "one grid reads the edges of both node {} and node {} before they are discovered",
      first.node, second.node),
    at = { label(second), label(first) },
    why = "in this lab a grid takes on one new node at most. A serial search inside one kernel "
      .. "does not count.",
    fix = run.is_device_graph and "leave each further node to the next run of the graph."
      or "hand each further node to a grid of its own.",
  }
end

function judge(run)
  local offsets, discovered = run.settings.offsets.input, run.settings.discovered
  local nodes, is_discovered = #discovered, {}
  local written, explored = {}, {} -- Each grid's first claim.

  -- A failed compare-and-swap only looks, and is not among the changes.
  for _, access in ipairs(in_order(discovered:changes(), run.settings.edges:reads())) do
    local node, claims = access.element, written
    if access.is_write then
      is_discovered[node] = access.value ~= discovered.input[node]
    else
      node, claims = offsets:row_of(node), explored
      if node and (node >= nodes or is_discovered[node]) then node = nil end
    end
    if node then
      local first = claims[access.grid]
      if not first then
        claims[access.grid] = { node = node, access = access }
      elseif first.node ~= node then
        return report_two(run, first, { node = node, access = access })
      end
    end
  end
end
