-- For rules on printed lines.

local printed = {}

-- For `prepare`: the setting must be a line with that many values.
function printed.require_pattern(case, key, values)
  local pattern = case.settings[key]
  local _, found = pattern:gsub("%%d", "")
  if found ~= values or pattern:find("\n") then
    refuse(key, format("`{}` must hold %d {}, and no line end", key, count_of(values, "time")))
  end
end

return printed
