-- A single grid changes an array, so results must be gathered first.

takes = { array = "array" }

function judge(run)
  local array = run.settings.array
  local has_written = {}
  for place, change in ipairs(array:changes()) do
    if place > 1 and not has_written[change.grid] then
      report {
        message = format("more than one grid changes {}", array),
        at = { { change, "writes it after another grid has" } },
        why = format("in this lab results are handed up from child to parent, and only one grid "
          .. "may change {}.", array),
        fix = "give children somewhere else to leave their results, and add those up in a kernel "
          .. "that runs after them.",
      }
    end
    has_written[change.grid] = true
  end
end
