-- The nodes form the quadtree of the points, whichever slots they have and however the points of a
-- leaf are ordered. The walk knows what each node should be, and follows the answer's links.

criterion = "result"

local function cell_text(cell)
  return format("the cell of size {} at ({}, {})", cell.size, cell.x, cell.y)
end

local function quarters_of(cell)
  local half, quarters = cell.size // 2, {}
  for q = 0, 3 do
    quarters[q] = { x = cell.x + q % 2 * half, y = cell.y + q // 2 * half, size = half, points = {} }
  end
  for _, point in ipairs(cell.points) do
    local q = (point.x >= cell.x + half and 1 or 0) + (point.y >= cell.y + half and 2 or 0)
    table.insert(quarters[q].points, point)
  end
  local begin = cell.begin
  for q = 0, 3 do
    quarters[q].begin, begin = begin, begin + #quarters[q].points
  end
  return quarters
end

-- Only the first fault is told, since the others often follow from it. All are marked on the page.
local function blame(walk, array, index, message, why)
  array:mark_wrong(index)
  if walk.has_failed then return end
  walk.has_failed = true
  report { message = message, at = { { array:last_write(index), "writes it last" } }, why = why }
end

local function check_points(walk, slot, cell)
  local points, missing = walk.points, {}
  local function key(point) return point.x .. " " .. point.y end
  for _, point in ipairs(cell.points) do missing[key(point)] = (missing[key(point)] or 0) + 1 end

  for i = cell.begin, cell.begin + #cell.points - 1 do
    local point = points[i]
    local left = missing[key(point)]
    if left and left > 0 then
      missing[key(point)] = left - 1
    else
      blame(walk, points, i,
        format("{} is ({}, {}), which is {} of {}", points:name_of(i), point.x, point.y,
          left and "one copy too many of a point" or "not a point", cell_text(cell)),
        format("the leaf {} has this element in its range. That range must hold just the points "
          .. "that the input has in its cell.", walk.nodes:name_of(slot)))
    end
  end
end

-- Whether four slots from `first` on were taken from the counter, and belong to no other node.
local function claim_children(walk, slot, first)
  local nodes = walk.nodes
  for child = first, first + 3 do
    local is_taken = child >= 0 and child < math.min(walk.count, #nodes)
    if not is_taken or walk.claimed[child] then
      blame(walk, nodes, slot,
        format("{}.first_child is {}, but {}", nodes:name_of(slot), first,
          is_taken and format("slot {} belongs to another node", child)
            or format("the counter has handed out only slots 0 to {}", walk.count - 1)),
        "a node's children have the four slots from the value that atomicAdd returns.")
      return false
    end
    walk.claimed[child] = true
  end
  return true
end

local function visit(walk, slot, cell)
  local nodes, count = walk.nodes, #cell.points
  local node, name = nodes[slot], nodes:name_of(slot)
  cell["end"] = cell.begin + count
  for _, member in ipairs { "x", "y", "size", "begin", "end" } do
    if node[member] ~= cell[member] then
      return blame(walk, nodes, slot,
        format("{}.{} is {}, and should be {}", name, member, node[member], cell[member]),
        format("its place in the tree makes it the node of {}, whose {} should be {}[{}..{}).",
          cell_text(cell), count_of(count, "point"), walk.points, cell.begin, cell["end"]))
    end
  end

  local is_leaf = count <= walk.capacity or cell.size == 1
  if is_leaf ~= (node.first_child == -1) then
    return blame(walk, nodes, slot,
      format("{} has {} and size {}, so it should be {}, but its first_child is {}", name,
        count_of(count, "point"), cell.size, is_leaf and "a leaf" or "split", node.first_child),
      format("a node is split if it has more than capacity points, here {}, and its size is above "
        .. "1. Any other is a leaf, with a first_child of -1.", walk.capacity))
  end

  if is_leaf then return check_points(walk, slot, cell) end
  if not claim_children(walk, slot, node.first_child) then return end
  local quarters = quarters_of(cell)
  for q = 0, 3 do visit(walk, node.first_child + q, quarters[q]) end
end

function judge(run)
  local args = run.args
  local wanted, written = args.node_count.expected[0], 0
  for slot = 0, wanted - 1 do
    if args.nodes:is_set(slot) then written = written + 1 end
  end
  run:work_done(written / wanted)

  local walk = {
    points = args.points, nodes = args.nodes, count = args.node_count[0], capacity = args.capacity,
    claimed = { [0] = true },
  }
  visit(walk, 0, { x = 0, y = 0, size = args.size, begin = 0, points = args.points.input:list() })
  if walk.count ~= wanted then
    blame(walk, args.node_count, 0,
      format("node_count[0] is {}, but the tree has {}", walk.count, count_of(wanted, "node")),
      "only a node that is split takes slots, and it takes four, once.")
  end
end
