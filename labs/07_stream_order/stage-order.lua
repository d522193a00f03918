-- Child grids form a pipeline, with the order that it needs and no more. A stage is known by the
-- array that it fills in.

takes = { stages = { array = "array", after = "texts" } }

-- Adds to each stage the sets `needs`, of the stages that it names, and `upstream`, which also has
-- all that those need in turn.
local function linked(stages)
  if #stages == 0 then refuse("stages", "there must be at least one stage") end
  local by_name = {}
  for _, stage in ipairs(stages) do
    if by_name[stage.array.name] then
      refuse("stages", "two stages have this array: " .. stage.array.name)
    end
    stage.needs, stage.upstream = {}, {}
    for _, name in ipairs(stage.after) do
      local needed = by_name[name]
      if not needed then
        refuse("stages", quote(name) .. " is not the array of an earlier stage")
      end
      stage.needs[needed], stage.upstream[needed] = true, true
      for further in pairs(needed.upstream) do stage.upstream[further] = true end
    end
    by_name[stage.array.name] = stage
  end
  return stages
end

function prepare(case)
  linked(case.settings.stages)
end

local function report_misplaced(changer, array, other_array)
  report {
    message = changer.grid.depth == 1
      and format("one grid writes both {} and {}", other_array, array)
      or format("{} is written by a grid that is not a child of the host's grid", array),
    at = {
      { changer, format("writes {} here", array) },
      { changer.grid, "that grid is launched here" },
    },
    times = changer.accesses,
    why = "in this lab each stage has grids of its own, which the host's grid launches.",
    fix = "launch every stage from the entry kernel, and order them with streams and events.",
  }
end

-- Gives each stage the list `grids`. Returns whether each has children of its own.
local function find_grids(stages)
  local stage_of, is_sound = {}, true
  for _, stage in ipairs(stages) do
    stage.grids = {}
    for _, changer in ipairs(stage.array:changers("grid")) do
      local grid = changer.grid
      stage_of[grid] = stage_of[grid] or stage
      table.insert(stage.grids, grid)
      if grid.depth ~= 1 or stage_of[grid] ~= stage then
        report_misplaced(changer, stage.array, stage_of[grid].array)
        is_sound = false
      end
    end
    -- A stage that starts too early may compute just what its array held, and so change nothing.
    if #stage.grids == 0 then
      for _, writer in ipairs(stage.array:writers("grid")) do
        if writer.grid.depth == 1 then table.insert(stage.grids, writer.grid) end
      end
    end
  end
  return is_sound
end

local function require_order(run, earlier, first, later, second)
  if not later.needs[earlier] or run:before(first, second) then return end
  report {
    message = format("nothing makes the {} stage wait for the {} stage",
      later.array, earlier.array),
    at = {
      { second, format("{} may start at once", later.array) },
      { first, format("{} may not be complete", earlier.array) },
    },
    why = "launching one grid after another orders them only if they share a stream. A wait covers "
      .. "what the other stream held when the event was recorded.",
    fix = "put both in one stream; or record an event after the first launch, and make the second "
      .. "stream wait for it before the second launch.",
  }
end

local function require_freedom(run, earlier, first, later, second)
  if later.upstream[earlier] or run:may_overlap(first, second) then return end
  if run:before(second, first) then
    earlier, first, later, second = later, second, earlier, first
  end
  report {
    message = format("the {} stage waits for the {} stage, which it does not need",
      later.array, earlier.array),
    at = { { second, "this cannot start" }, { first, "until this is complete" } },
    why = "in this lab stages that do not depend on each other must be free to overlap. A stream "
      .. "runs one grid at a time, an event stands for all that its stream holds, and a tail "
      .. "launch waits for everything.",
    fix = "give them different streams, and record each event right after the stage that it "
      .. "stands for.",
  }
end

local function try_each_pair(run, stages, requirement)
  for place, later in ipairs(stages) do
    for before = 1, place - 1 do
      for _, first in ipairs(stages[before].grids) do
        for _, second in ipairs(later.grids) do
          requirement(run, stages[before], first, later, second)
        end
      end
    end
  end
end

function judge(run)
  local stages = linked(run.settings.stages)
  if not find_grids(stages) then return end
  try_each_pair(run, stages, require_order)
  try_each_pair(run, stages, require_freedom)
end
