-- Each thread prints its own greeting, and each block its own announcement.

local printed = require "printed"

takes = { greeting = "text", announcement = "text" }

function prepare(case)
  printed.require_pattern(case, "greeting", 3)
  printed.require_pattern(case, "announcement", 1)
end

function judge(run)
  -- Wrong text is for `output` to report, and should not cost marks twice.
  if not printed.is_as_expected(run) then return end

  local greeting, announcement = run.settings.greeting, run.settings.announcement
  local seen = {}
  for _, line in ipairs(run.lines) do
    local text, grid, block = line.text, line.grid, line.block
    local is_own = text == printed.fill(greeting, grid.depth, line.thread, block)
      or text == printed.fill(announcement, grid.depth + 1)
    local key = grid.number .. " " .. block .. " " .. text
    if not is_own or seen[key] then
      return report {
        message = format("{} is printed on behalf of another thread or block", quote(text)),
        at = { { line, "prints it here" } },
        why = format("the text is right, but the output must be that of the launch tree which "
          .. "really ran. This line comes from {} at depth {}.", line, grid.depth),
        fix = "let every thread print its own greeting, and every launching block its own arrow "
          .. "line.",
      }
    end
    seen[key] = true
  end
end
