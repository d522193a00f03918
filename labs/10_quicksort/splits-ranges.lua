-- A recursive sort splits long ranges, and stops launching at short ones.

takes = { array = "array", cutoff = "number", max_depth = "number" }

-- A partition may sort two short sides itself, and puts a few more elements in place by chance.
local placed_by_chance = 16

function prepare(case)
  case.settings.array:watch("readers")
end

-- For each grid: `begin`, `stop` and `size` of the range that it and its descendants touch, and how
-- many elements it has `read` itself.
local function ranges_of(run, array)
  local grids, ranges = run.grids, {}
  for _, grid in ipairs(grids) do
    ranges[grid] = { begin = #array, stop = 0, size = 0, read = 0 }
  end
  local function widen(range, begin, stop)
    if begin < range.begin then range.begin = begin end
    if stop > range.stop then range.stop = stop end
    range.size = math.max(0, range.stop - range.begin)
  end

  for _, reader in ipairs(array:readers("grid")) do
    ranges[reader.grid].read = reader.count
    widen(ranges[reader.grid], reader.lowest, reader.highest + 1)
  end
  for _, writer in ipairs(array:writers("grid")) do
    widen(ranges[writer.grid], writer.lowest, writer.highest + 1)
  end
  for number = #grids, 1, -1 do -- Children before their parents.
    local range, parent = ranges[grids[number]], grids[number].parent
    if parent then widen(ranges[parent], range.begin, range.stop) end
  end
  return ranges
end

local function require_long_range(run, child, whole)
  local cutoff, name = run.settings.cutoff, run.names.cutoff
  if whole.size > cutoff then return end
  report {
    message = format("a grid launches a child for a range of {}, but {} is {}",
      count_of(whole.size, "element"), name, cutoff),
    at = { { child, "this launch" } },
    why = "a launch costs more than sorting a short range does.",
    fix = format("sort a range of at most {} elements without launching.", name),
  }
end

local function require_split(run, child, whole, side)
  -- An unlucky pivot may leave a side as long as the range, but its partition has read it all.
  if side.size < whole.size or whole.read == whole.size then return end
  report {
    message = format("a grid hands on all of {}[{}..{}) without partitioning it",
      run.settings.array, whole.begin, whole.stop),
    at = { { child, "this launch" } },
    why = "each level must do its own share of the work, or it only adds a launch.",
    fix = "partition the range first, and give each child one side.",
  }
end

-- One partition can finish off an input that has a pattern, such as one in reverse order. Only on
-- distinct values without a trend does finishing early show that a grid sorted.
local function is_shuffled(values)
  local seen, descents = {}, 0
  for place, value in ipairs(values) do
    if seen[value] or value ~= value then return false end
    seen[value] = true
    if place > 1 and value < values[place - 1] then descents = descents + 1 end
  end
  return 4 * descents > #values and 4 * descents < 3 * #values
end

-- Returns the first grid that sorts too much alone.
local function require_sharing(run, array)
  local last_change = {}
  for _, change in ipairs(array:changes()) do last_change[change.element] = change end
  local placed, first_placed = {}, {} -- By grid.
  for element = 0, #array - 1 do
    local grid = last_change[element] and last_change[element].grid
    if grid then
      placed[grid] = (placed[grid] or 0) + 1
      first_placed[grid] = first_placed[grid] or last_change[element]
    end
  end

  local allowed, culprit = 2 * run.settings.cutoff + placed_by_chance, nil
  for grid, count in pairs(placed) do
    if count > allowed and grid.depth < run.settings.max_depth then
      culprit = culprit or grid
      report {
        message = format("a grid at depth {} puts {} elements in their final places itself",
          grid.depth, count),
        at = {
          { first_placed[grid], "writes the first of them here" },
          { grid, "that grid is launched here" },
        },
        why = format("in this lab only a grid at {} may sort a long range alone. Any other may "
          .. "finish 2 * {} + {} elements at most.",
          run.names.max_depth, run.names.cutoff, placed_by_chance),
        fix = "partition the range once, and leave the sides to children.",
      }
    end
  end
  return culprit
end

function judge(run)
  local array = run.settings.array
  local ranges = ranges_of(run, array)
  for _, requirement in ipairs { require_long_range, require_split } do
    for _, grid in ipairs(run.grids) do
      if grid.parent then requirement(run, grid, ranges[grid.parent], ranges[grid]) end
    end
  end

  if not is_shuffled(array.input:list()) then return end
  local culprit = require_sharing(run, array)
  -- At a max_depth of 1, stopping one level early looks the same.
  if not culprit or run.settings.max_depth < 2 then return end
  if culprit.depth == 0 or ranges[run.grids[1]].read < #array then run:left_to_one_grid() end
end
