-- For rules on printed lines.

local printed = {}

-- Puts the values in place of each %d. Unlike string.format, it leaves any other % alone.
function printed.fill(pattern, ...)
  local values, used = { ... }, 0
  return (pattern:gsub("%%d", function()
    used = used + 1
    return values[used]
  end))
end

-- For `prepare`: the setting must be a line with that many values.
function printed.require_pattern(case, key, values)
  local pattern = case.settings[key]
  local _, found = pattern:gsub("%%d", "")
  if found ~= values or pattern:find("\n") then
    refuse(key, format("`{}` must hold %d {}, and no line end", key, count_of(values, "time")))
  end
end

-- Whether the run prints the solution's lines, in any order. If `view` is given, lines are compared
-- by what it makes of them.
function printed.is_as_expected(run, view)
  local awaited = {}
  for _, text in ipairs(run.expected.lines) do
    if view then text = view(text) end
    awaited[text] = (awaited[text] or 0) + 1
  end
  for _, line in ipairs(run.lines) do
    local text = view and view(line.text) or line.text
    if (awaited[text] or 0) == 0 then return false end
    awaited[text] = awaited[text] - 1
  end
  return #run.lines == #run.expected.lines
end

return printed
