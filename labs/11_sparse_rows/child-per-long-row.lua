-- Of rows in CSR form, children take the long ones, one each.

takes = { offsets = "array", entries = "array", threshold = "number" }

function prepare(case)
  case.settings.entries:watch("readers")
end

-- The labels and advice are the same for both mistakes.
local function mistake(run, reader, entry, message)
  local threshold = run.names.threshold
  return {
    message = message,
    at = {
      { reader:access_to(entry), format("reads {} here", run.settings.entries:name_of(entry)) },
      { reader.grid, "that grid is launched here" },
    },
    why = format("in this lab a row of more than {} entries has a child of its own, and any other "
      .. "row stays in the host's grid.", threshold),
    fix = format("compare the row's length with {}, and keep a child within its row.", threshold),
  }
end

function judge(run)
  local offsets, threshold = run.settings.offsets.input, run.settings.threshold

  for _, reader in ipairs(run.settings.entries:readers("grid")) do
    local is_child = reader.grid.depth > 0
    local own_row = offsets:row_of(reader.first.element)
    -- It goes to the grid's first entry in each row.
    local entry = #offsets > 0 and reader:lowest_from(offsets[0])
    while entry do
      local row = offsets:row_of(entry)
      if not row then break end
      local row_end = offsets[row + 1]
      local length = row_end - offsets[row]
      own_row = own_row or row
      if is_child ~= (length > threshold) then
        report(mistake(run, reader, entry, format("{} reads row {}, whose length is {}; {} is {}",
          is_child and "a child" or "the host's grid", row, length, run.names.threshold,
          threshold)))
      elseif is_child and row ~= own_row then
        report(mistake(run, reader, entry,
          format("one child reads both row {} and row {}", own_row, row)))
      end
      entry = reader:lowest_from(row_end)
    end
  end
end
