-- The answer keeps something on the device heap, and reads it back.

function judge(run)
  if run.work.heap_reads > 0 then return end
  if run.work.heap_allocations > 0 then
    report {
      message = "memory is allocated on the device heap, but nothing is read from it",
      why = "in this lab the heap must hold something that the work needs.",
      fix = "keep there what a child takes from its parent, or hands back to it.",
    }
  else
    report {
      message = "nothing is allocated on the device heap",
      why = "in this lab a parent and its children share memory from the device heap.",
      fix = "allocate it with malloc or new, and free it once the children are complete.",
    }
  end
end
