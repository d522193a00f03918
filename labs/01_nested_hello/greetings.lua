-- Each thread prints its own greeting, and each block its own announcement.

local printed = require "printed"

takes = { greeting = "text", announcement = "text" }

local most_threads = 1024 -- In a block.

function prepare(case)
  printed.require_pattern(case, "greeting", 3)
  printed.require_pattern(case, "announcement", 1)
end

function judge(run)
  -- Wrong text is for `output` to report, and should not cost marks twice.
  if not run:prints_as_expected() then return end

  local greeting, announcement = run.settings.greeting, run.settings.announcement
  local has_greeted, has_announced = {}, {} -- By grid, and then by thread or block.
  for _, grid in ipairs(run.grids) do has_greeted[grid], has_announced[grid] = {}, {} end

  for _, line in ipairs(run.lines) do
    local text, grid, block, thread = line.text, line.grid, line.block, line.thread
    local seen, author
    if text == fill(greeting, grid.depth, thread, block) then
      seen, author = has_greeted[grid], block * most_threads + thread
    elseif text == fill(announcement, grid.depth + 1) then
      seen, author = has_announced[grid], block
    end
    if not seen or seen[author] then
      return report {
        message = format("{} is printed on behalf of another thread or block", quote(text)),
        at = { { line, "prints it here" } },
        why = format("the text is right, but the output must be that of the launch tree which "
          .. "really ran. This line comes from {} at depth {}.", line, grid.depth),
        fix = "let every thread print its own greeting, and every launching block its own arrow "
          .. "line.",
      }
    end
    seen[author] = true
  end
end
