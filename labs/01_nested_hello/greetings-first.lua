-- CUDA guarantees that a block's greetings precede every line of its children.

local printed = require "printed"

criterion = "safety"
takes = { greeting = "text" }

function prepare(case)
  printed.require_pattern(case, "greeting", 3)
end

local function report_loose(greeting, child, childs_line)
  report {
    kind = "output-order",
    message = "a child may print before all of its parent block has greeted",
    at = {
      { child.launch, "launches the child here" },
      { greeting, "may not have greeted by then" },
    },
    why = "a child may start as soon as it is launched. It is sure to come only after what its "
      .. "launching thread did before the launch; the block's other threads may be anywhere. In "
      .. "this run "
      .. (greeting.number < childs_line.number
        and "the order happened to hold, as it usually does on a GPU."
        or "the child did print first."),
    fix = greeting.thread == child.launch.thread
      and "greet before the launch, or launch into a stream that waits for the whole grid."
      or "make the launch wait for the block's greetings: a barrier between the two, or a stream "
      .. "that waits for the whole grid. A fence waits for no other thread, and __syncwarp() only "
      .. "for one warp.",
    notes = {
      "this line:         " .. quote(greeting.text),
      "must come before:  " .. quote(childs_line.text),
    },
  }
end

function judge(run)
  local form = without_numbers(fill(run.settings.greeting, 0, 0, 0))
  local lines, greetings = {}, {} -- By grid; and by grid and block.
  for _, grid in ipairs(run.grids) do lines[grid], greetings[grid] = {}, {} end
  for _, line in ipairs(run.lines) do
    local grid, block = line.grid, line.block
    table.insert(lines[grid], line)
    if without_numbers(line.text) == form then
      greetings[grid][block] = greetings[grid][block] or {}
      table.insert(greetings[grid][block], line)
    end
  end

  for _, child in ipairs(run.grids) do
    for _, greeting in ipairs(child.parent and greetings[child.parent][child.launch.block] or {}) do
      if not run:before(greeting, child) then
        for _, line in ipairs(lines[child]) do
          if not run:before(greeting, line) then return report_loose(greeting, child, line) end
        end
      end
    end
  end
end
