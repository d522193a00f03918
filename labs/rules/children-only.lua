-- The host's grid leaves an array to the grids that it launches.

takes = { array = "array", access = { "read", "write" } }

function prepare(case)
  if case.settings.access == "read" then case.settings.array:watch("readers") end
end

function judge(run)
  local array, verb = run.settings.array, run.settings.access
  local reads = verb == "read"
  for _, footprint in ipairs(reads and array:readers("grid") or array:changers("grid")) do
    if footprint.grid.depth == 0 then
      report {
        message = format("the host's grid {}s {} itself",
          verb, array:name_of(footprint.first.element)),
        at = { { footprint, verb .. "s it here" } },
        times = reads and footprint.count or footprint.accesses,
        why = format("in this lab only grids launched from the device may {} {}.", verb, array),
        fix = "move this work into a kernel that the host's grid launches.",
      }
    end
  end
end
