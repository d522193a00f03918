#include "debug/steps.hpp"

#include <utility>

namespace cdplab::debug {
namespace {

/// Calls, and then calls that were inlined.
using CallDepth = std::pair<std::size_t, std::uint32_t>;

std::optional<Stop> any_arrival(const Event& event, std::string note = "") {
  if (event.arriving == 0) return std::nullopt;
  return Stop{Stop::Reason::kStep, thread_of(*event.warp, sim::lowest_lane(event.arriving)).id(),
              std::move(note)};
}

class StepSearch {
 public:
  StepSearch(Step step, Direction direction, const StackFrame& from)
      : step_(step),
        direction_(direction),
        thread_(from.thread->id),
        depth_(from.frame,
               from.thread->frames[from.frame].map->scopes[from.position.scope].inline_depth) {}

  std::optional<Stop> operator()(const Replay& replay, const Event& event) {
    if (event.sort == Event::Sort::kLaunch) return see_launch(replay, event);
    if (event.sort == Event::Sort::kExit && step_ == Step::kOut && event.has(thread_, event.lanes))
      return Stop{Stop::Reason::kStep, thread_, "The thread is about to exit."};
    if (event.sort != Event::Sort::kPoint) return std::nullopt;
    if (child_) return event.thread.task == *child_ ? any_arrival(event) : std::nullopt;
    if (event.has(thread_, event.lanes))
      return ends_here(event) ? std::optional(Stop{Stop::Reason::kStep, thread_}) : std::nullopt;
    if (direction_ == Direction::kBackwards || replay.threads().is_live(thread_))
      return std::nullopt;
    return any_arrival(event, "That thread has exited, and this one runs next.");
  }

 private:
  [[nodiscard]] bool ends_here(const Event& event) const {
    const CallDepth depth(event.frame_depth,
                          event.function->scopes[event.position.scope].inline_depth);
    if (step_ == Step::kOut) return depth < depth_;
    return event.has(thread_, event.arriving) && (step_ == Step::kInto || depth <= depth_);
  }

  std::optional<Stop> see_launch(const Replay& replay, const Event& event) {
    if (direction_ == Direction::kBackwards) {
      if (event.launched->id != thread_.task) return std::nullopt;
      return Stop{Stop::Reason::kStep, event.thread, "This is the launch of that thread's grid."};
    }
    const auto* launch = std::get_if<sim::KernelLaunch>(&event.launched->work);
    if (step_ == Step::kInto && event.thread == thread_ && !child_ && launch != nullptr &&
        replay.map().function(launch->kernel) != nullptr) {
      child_ = event.launched->id;
    }
    return std::nullopt;
  }

  Step step_;
  Direction direction_;
  sim::ThreadId thread_;
  CallDepth depth_;
  std::optional<sim::TaskId> child_;  ///< That the step goes into.
};

}  // namespace

Search search_step(Step step, Direction direction, const StackFrame* from) {
  if (from != nullptr) return StepSearch(step, direction, *from);
  return [](const Replay& /*replay*/, const Event& event) { return any_arrival(event); };
}

}  // namespace cdplab::debug
