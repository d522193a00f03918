/// @file
/// A thread's calls, and then the launches that led to its grid.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "debug/replay.hpp"

namespace cdplab::debug {

struct StackFrame {
  std::shared_ptr<const ThreadImage> thread;  ///< Null for the host.
  std::size_t frame = 0;                      ///< An index into ThreadImage::frames.
  SourcePosition position;
  std::string function;
  SourceLocation where;
  bool is_launch = false;  ///< Its variables are as they were when it made the launch.
};

/// Innermost first, without the frames of libraries.
[[nodiscard]] std::vector<StackFrame> calls_of(const SourceMap& map,
                                               const std::shared_ptr<const ThreadImage>& thread);

/// A copy or a fill has no calls of its own, only launches.
[[nodiscard]] std::vector<StackFrame> stack_of(const Replay& replay, sim::ThreadId thread);

/// `thread 3 of block 0 of grid 2 (add_one)`, or `a copy or fill queued by the host`.
[[nodiscard]] std::string name_thread(const Replay& replay, sim::ThreadId thread);

}  // namespace cdplab::debug
