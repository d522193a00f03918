-- A grid sorts a short range or merges a long one. The shape of the launch tree is left free: the
-- rule looks at the values that each grid finds, which empty launches cannot change.

function prepare(case)
  case.args.data:watch("reads")
  case.args.spare:watch("reads")
end

-- How many ascending runs some reads find, taken in the order of their elements.
local function runs_in(reads)
  table.sort(reads, function(a, b) return a.element < b.element end)
  local runs = 1
  for i = 2, #reads do
    if reads[i].value < reads[i - 1].value then runs = runs + 1 end
  end
  return runs
end

function judge(run)
  for _, array in ipairs { run.args.data, run.args.spare } do
    local reads_of = {}
    for _, read in ipairs(array:reads()) do
      reads_of[read.grid] = reads_of[read.grid] or {}
      table.insert(reads_of[read.grid], read)
    end

    for grid, reads in pairs(reads_of) do
      local runs = runs_in(reads)
      if #reads > run.args.cutoff and runs > 2 then
        report {
          message = format("one grid of {} reads {} elements of {}, which are in {} sorted runs",
            grid, #reads, array, runs),
          at = { { reads[1], "reads the first of them here" } },
          why = "A grid that takes more than cutoff elements may only merge two sorted runs.",
          fix = "Have each half sorted by other grids, and merge them in a tail launch.",
        }
        if #reads == #array then run:left_to_one_grid() end
      end
    end
  end
end
