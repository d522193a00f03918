/// @file
/// Where a step of one thread ends. The other threads run meanwhile, as the schedule has them.
#pragma once

#include "debug/stack.hpp"
#include "debug/stop.hpp"

namespace cdplab::debug {

enum class Step {
  kInto,  ///< To the next line, in a function that this one calls or a kernel that it launches.
  kOver,
  kOut,  ///< From a kernel, to the thread's last moment.
};

/// Forwards, a thread that exits hands over to whichever runs next. Backwards, a kernel's first
/// line leads to its launch.
/// @param from One of the thread's own calls. Null if it has none: then any thread's line will do.
[[nodiscard]] Search search_step(Step step, Direction direction, const StackFrame* from);

}  // namespace cdplab::debug
