#include "debug/stack.hpp"

#include <fmt/core.h>

namespace cdplab::debug {

std::vector<StackFrame> calls_of(const SourceMap& map,
                                 const std::shared_ptr<const ThreadImage>& thread) {
  std::vector<StackFrame> calls;
  for (std::size_t index = thread == nullptr ? 0 : thread->frames.size(); index-- > 0;) {
    const FrameImage& frame = thread->frames[index];
    if (frame.map == nullptr) continue;
    SourcePosition position = frame.position;
    const auto add = [&](const std::string& function) {
      if (position.line.number != 0)
        calls.push_back({thread, index, position, function, map.location(position.line)});
    };
    for (std::uint32_t at = position.scope; at != 0; at = frame.map->scopes[at].parent) {
      const Scope& scope = frame.map->scopes[at];
      if (scope.inlined.empty()) continue;
      add(scope.inlined);
      position = {scope.call, scope.parent};
    }
    add(frame.map->name);
  }
  return calls;
}

std::vector<StackFrame> stack_of(const Replay& replay, sim::ThreadId thread) {
  std::vector<StackFrame> stack = calls_of(replay.map(), replay.threads().image_of(thread));
  for (const Replay::OpenTask* open = replay.open_task(thread.task); open != nullptr;
       open = replay.open_task(open->task->parent->id)) {
    const std::vector<StackFrame> calls = calls_of(replay.map(), open->launcher);
    if (!calls.empty()) {
      stack.emplace_back(calls.front()).is_launch = true;
    } else if (open->task->site != 0 && open->task->parent->id == sim::kHostTask) {
      stack.push_back({.function = "host",
                       .where = replay.machine().sites[open->task->site],
                       .is_launch = true});
    }
  }
  return stack;
}

std::string name_thread(const Replay& replay, sim::ThreadId thread) {
  const ThreadRef reference = replay.recorder().reference_to(thread);
  std::string name = "the host";
  if (reference.grid != kHost) {
    const Grid& grid = replay.recorder().grids()[reference.grid];
    name = fmt::format("thread {} of block {} of grid {} ({})",
                       describe_index(reference.thread, grid.block),
                       describe_index(reference.block, grid.grid), reference.grid, grid.kernel);
  }
  const bool is_own = thread.task == sim::kHostTask || replay.recorder().is_grid(thread.task);
  return is_own ? name : "a copy or fill queued by " + name;
}

}  // namespace cdplab::debug
