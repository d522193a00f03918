-- The host's grid leaves an array to the grids that it launches.

takes = { array = "array", access = { "read", "write" } }

function prepare(case)
  if case.settings.access == "read" then case.settings.array:watch("readers") end
end

function judge(run)
  local array, verb = run.settings.array, run.settings.access

  local function object_to(place, element)
    report {
      message = format("the host's grid {}s {} itself", verb, array:name_of(element)),
      at = { { place, verb .. "s it here" } },
      why = format("in this lab only grids launched from the device may {} {}.", verb, array),
      fix = "move this work into a kernel that the host's grid launches.",
    }
  end

  if verb == "write" then
    for _, change in ipairs(array:changes()) do
      if change.grid.depth == 0 then object_to(change, change.element) end
    end
    return
  end
  for _, reader in ipairs(array:readers("grid")) do
    if reader.grid.depth == 0 then
      local first = reader.first
      for _ = 1, reader.count do object_to(first, first.element) end
    end
  end
end
