-- An array is cut into equal parts, and a grid reads from one at most.

takes = { array = "array", size = "number", part = "text?" }

function prepare(case)
  case.settings.array:watch("readers")
end

function judge(run)
  local array, part = run.settings.array, run.settings.part or "part"
  local size = math.max(1, math.floor(run.settings.size))

  for _, reader in ipairs(array:readers("grid")) do
    if reader.lowest // size ~= reader.highest // size then
      local first = reader.first.element
      local stray = reader:lowest_from((first // size + 1) * size) or reader.lowest
      report {
        message = format("one grid of {} reads both {} {} and {} {} of {}",
          reader.grid, part, first // size, part, stray // size, array),
        at = {
          { reader:access_to(stray),
            format("reads {} here, as well as {}", array:name_of(stray), array:name_of(first)) },
          { reader.grid, "that grid is launched here" },
        },
        why = format("in this lab a grid may read one {} of {} at most.", part, array),
        fix = format("keep each grid to its own {}, and leave the others to other grids.", part),
      }
    end
  end
end
