-- An array counts steps of work, and a grid may count one at most.

takes = { array = "array" }

function judge(run)
  local array = run.settings.array
  local steps = {}
  for _, change in ipairs(array:changes()) do
    local grid = change.grid
    local before = steps[grid] or 0
    steps[grid] = before + math.abs(change.value - change.from)
    if before <= 1 and not (steps[grid] <= 1) then
      report {
        message = format("one grid of {} changes {} by more than 1", grid, array),
        at = { { change, format("takes {} from {} to {}",
          array:name_of(change.element), change.from, change.value) } },
        why = format("in this lab a grid takes one step at most, so it may add only 1 to {}.",
          array),
        fix = "leave each further step to a grid of its own.",
      }
    end
  end
end
