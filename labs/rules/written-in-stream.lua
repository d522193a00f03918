-- Only work in the tail stream, or in the fire-and-forget stream, changes an array.

takes = { array = "array", stream = { "tail", "fire-and-forget" } }

local cuda_names = {
  ["tail"] = "cudaStreamTailLaunch",
  ["fire-and-forget"] = "cudaStreamFireAndForget",
}

function judge(run)
  local array, stream = run.settings.array, run.settings.stream

  -- What a grid launches is part of that grid's work. Parents come first in run.grids.
  local in_stream = {}
  for _, grid in ipairs(run.grids) do
    in_stream[grid] = grid.stream == stream or in_stream[grid.parent]
  end

  for _, changer in ipairs(array:changers("grid")) do
    if not in_stream[changer.grid] then
      report {
        message = format("{} is written by a grid that is not a {} launch", array, stream),
        at = {
          { changer.grid, "this launch goes into another stream" },
          { changer, "writes it here" },
        },
        times = changer.accesses,
        why = format("in this lab only a {} launch, or what it launches, may change {}.",
          stream, array),
        fix = format("write it in a kernel whose launch has {} as its fourth value.",
          cuda_names[stream]),
      }
    end
  end
end
