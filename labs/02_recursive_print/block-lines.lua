-- Each block prints one line, with an id of its own, that says who launched it. Any ids will do, so
-- the lines cannot simply be compared with the solution's.

local printed = require "printed"

criterion = "result"
judges_output = true
takes = { host_line = "text", child_line = "text", indent = "text?" }

function prepare(case)
  printed.require_pattern(case, "host_line", 1)
  printed.require_pattern(case, "child_line", 3)
end

-- The first number of a line, with its sign and without leading zeros.
local function id_in(text)
  local sign, digits = text:match("(%-?)0*(%d+)")
  return digits and sign .. digits or "ID"
end

local function name_of_block(grid, block)
  local dim = grid.grid_dim
  local x, y, z = block % dim.x, block // dim.x % dim.y, block // (dim.x * dim.y)
  if dim.z > 1 then return format("({}, {}, {})", x, y, z) end
  return dim.y > 1 and format("({}, {})", x, y) or x
end

local function report_count(run, grid, block, lines)
  local message = format("block {} of a grid at depth {} prints {}, and should print one",
    name_of_block(grid, block), grid.depth, count_of(#lines, "line"))
  if #lines == 0 then return report { message = message } end

  local is_asked_for = {}
  for _, text in ipairs(run.expected.lines) do is_asked_for[without_numbers(text)] = true end
  local known, stray
  for _, line in ipairs(lines) do
    if is_asked_for[without_numbers(line.text)] then known = line else stray = stray or line end
  end
  if known and stray then
    return report {
      message = format("the extra line {} looks like debugging output", quote(stray.text)),
      at = { { stray, "prints it here" } },
      why = "this lab compares everything that is printed.",
      fix = "remove the line once you no longer need it.",
    }
  end
  report {
    message = message,
    at = { { lines[2], "prints it here" } },
    notes = { " first " .. quote(lines[1].text), "second " .. quote(lines[2].text) },
  }
end

local function report_text(line, wanted)
  report {
    message = without_numbers(line.text) == without_numbers(wanted)
      and "a line does not describe the launch that really happened"
      or "a line is not in the expected form",
    at = { { line, "prints it here" } },
    notes = { "expected " .. quote(wanted), "     got " .. quote(line.text) },
  }
end

local function report_id(line, id, other)
  if not other then
    return report {
      message = format("a block has the id {}; ids start at 0", id),
      at = { { line, "prints it here" } },
    }
  end
  report {
    message = format("two blocks have the id {}", id),
    at = { { line, "prints it here" }, { other, "has it too" } },
    notes = { "one prints   " .. quote(other.text), "the other    " .. quote(line.text) },
  }
end

local function true_line(settings, grid, id, ids)
  if not grid.parent then return fill(settings.host_line, id) end
  local by = grid.launch
  return (settings.indent or ""):rep(grid.depth)
    .. fill(settings.child_line, id, by.thread, ids[by.grid][by.block])
end

-- A card does not say who printed a line.
local function judge_on_card(run)
  local got, wanted = {}, {}
  for place, line in ipairs(run.lines) do got[place] = without_numbers(line.text) end
  for place, text in ipairs(run.expected.lines) do wanted[place] = without_numbers(text) end
  table.sort(got)
  table.sort(wanted)
  if table.concat(got, "\n") == table.concat(wanted, "\n") then return end
  report {
    message = format("its {} are not the {} expected, even with the ids left out",
      count_of(#run.lines, "line"), #run.expected.lines),
  }
end

function judge(run)
  if run.on_card then return judge_on_card(run) end

  local lines_of, ids = {}, {} -- Both by grid and block.
  for _, grid in ipairs(run.grids) do lines_of[grid], ids[grid] = {}, {} end
  for _, line in ipairs(run.lines) do
    local by_block, block = lines_of[line.grid], line.block
    by_block[block] = by_block[block] or {}
    table.insert(by_block[block], line)
  end

  -- Parents come first, so a child finds its parent's id.
  local line_with_id = {}
  for _, grid in ipairs(run.grids) do
    for block = 0, grid.blocks - 1 do
      local lines = lines_of[grid][block] or {}
      if #lines ~= 1 then return report_count(run, grid, block, lines) end
      local line = lines[1]
      local id = id_in(line.text)
      local wanted = true_line(run.settings, grid, id, ids)
      if line.text ~= wanted then return report_text(line, wanted) end
      if not id:find("^%d") or line_with_id[id] then
        return report_id(line, id, line_with_id[id])
      end
      ids[grid][block], line_with_id[id] = id, line
    end
  end

  if #run.lines ~= #run.expected.lines then
    report {
      message = format("the output has {}, and should have {}: one for each block of the "
        .. "whole tree", count_of(#run.lines, "line"), #run.expected.lines),
    }
  end
end
