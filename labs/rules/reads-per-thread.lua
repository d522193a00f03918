-- Work is shared out, so no thread reads much of an array.

takes = { array = "array", limit = "number" }

function prepare(case)
  case.settings.array:watch("readers")
end

function judge(run)
  local array, limit = run.settings.array, run.settings.limit
  for _, reader in ipairs(array:readers("thread")) do
    if reader.count > limit then
      report {
        message = format("one thread reads {} of {}, but {} is {}",
          count_of(reader.count, "element"), array, run.names.limit, limit),
        at = { { reader, "reads them here" }, { reader.grid, "that grid is launched here" } },
        why = "a grid takes as long as its busiest thread, so in this lab no thread may read more "
          .. "than that.",
        fix = "share the elements among more threads.",
      }
    end
  end
end
