#include "debug/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/errors.hpp"
#include "debug/finding_search.hpp"
#include "report/terminal.hpp"

namespace cdplab::debug {
namespace {

constexpr std::uint64_t kEndOfTime = std::numeric_limits<std::uint64_t>::max();

std::optional<Stop> dated(std::optional<Stop> stop, const Event& event) {
  if (stop) {
    stop->time = event.time;
    stop->history = event.history;
  }
  return stop;
}

}  // namespace

Debugger::Debugger(Target target, std::function<bool()> wants_pause)
    : target_(std::move(target)),
      wants_pause_(std::move(wants_pause)),
      replay_(std::make_unique<Replay>(target_, map_)) {
  run(*replay_, [](const Event& event) { return event.sort == Event::Sort::kStart; });
  arrive({Stop::Reason::kStart});
  start_ = stop_;
}

void Debugger::run(Replay& replay, const Replay::Goal& goal) {
  is_pausing_ = false;
  replay.run_until(goal, [&] { is_pausing_ = is_pausing_ || (wants_pause_ && wants_pause_()); });
}

void Debugger::arrive(Stop stop) {
  const Event& event = replay_->event();
  if (event.sort == Event::Sort::kEnd) {
    stop.reason = Stop::Reason::kEnd;
    stop.thread = {};
  }
  stop_ = *dated(std::move(stop), event);
  thread_ = stop_.thread;
}

void Debugger::go_to(Stop stop) {
  if (stop.time < replay_->event().time) {
    replay_.reset();  // So that two runs need not fit in memory.
    replay_ = std::make_unique<Replay>(target_, map_);
  }
  if (stop.time > replay_->event().time)
    run(*replay_, [&](const Event& event) { return event.time == stop.time; });
  if (replay_->event().history != stop.history) {
    stop = {Stop::Reason::kPaused, replay_->event().thread,
            "The program ran differently this time, so this is not the place that you asked for. "
            "Does its host code use the clock, or a seed that changes?"};
  }
  arrive(std::move(stop));
}

std::optional<Stop> Debugger::last_stop(const Search& search, std::uint64_t before) {
  std::optional<Stop> last;
  Replay scout(target_, map_);
  run(scout, [&](const Event& event) {
    if (event.time >= before || is_pausing_) return true;
    if (std::optional<Stop> stop = search(scout, event)) last = dated(std::move(stop), event);
    return false;
  });
  if (!is_pausing_) return last;
  Stop here = stop_;
  here.reason = Stop::Reason::kPaused;
  return here;
}

/// A warning is dropped from the verdict if it comes with an error, and would only be in the way.
bool Debugger::is_worth_a_stop(const Finding& finding) const {
  return finding.severity == Severity::kError || !target_.outcome ||
         std::ranges::count(target_.outcome->findings, finding.message, &Finding::message) > 0;
}

void Debugger::move(Direction direction, std::vector<Search> searches) {
  // Each search must see every event, and the first to stop gives the reason.
  const Search any = [&](const Replay& replay, const Event& event) {
    std::optional<Stop> first;
    for (const Search& search : searches) {
      if (std::optional<Stop> stop = search(replay, event); stop && !first) first = std::move(stop);
    }
    return first;
  };
  if (direction == Direction::kBackwards) return go_to(last_stop(any, stop_.time).value_or(start_));
  std::optional<Stop> found;
  run(*replay_, [&](const Event& event) {
    if (event.finding != nullptr) {
      if (is_worth_a_stop(*event.finding)) found = stop_at_finding(event);
    } else if (std::optional<Stop> stop = any(*replay_, event)) {
      found = std::move(stop);
    } else if (is_pausing_ && event.sort == Event::Sort::kPoint) {
      found = {Stop::Reason::kPaused, event.thread};
    }
    return found.has_value();
  });
  arrive(found.value_or(Stop()));
}

void Debugger::resume(Direction direction) {
  move(direction, {breakpoints_.search(direction, thread_, false)});
}

void Debugger::step(Step step, Direction direction, std::size_t call) {
  const std::vector<StackFrame> calls = calls_of(*map_, replay_->threads().image_of(thread_));
  const StackFrame* from = calls.empty() ? nullptr : &calls[std::min(call, calls.size() - 1)];
  std::vector<Search> searches = {search_step(step, direction, from)};
  // Going back, the write that a watchpoint has just stopped after would always be in the way.
  if (direction == Direction::kForwards)
    searches.push_back(breakpoints_.search(direction, thread_, true));
  move(direction, std::move(searches));
}

void Debugger::restart() { go_to(start_); }

void Debugger::choose_thread(sim::ThreadId thread) {
  if (thread != stop_.thread && !replay_->threads().is_live(thread))
    throw InputError("that thread has not started, has exited or does not exist");
  thread_ = thread;
}

const std::vector<Finding>& Debugger::findings() {
  if (!target_.outcome) {
    Replay scout(target_, map_);
    run(scout, [](const Event& /*event*/) { return false; });
  }
  return target_.outcome->findings;
}

void Debugger::go_to_finding(std::string_view which) {
  const std::vector<Finding>& all = findings();
  const auto finding = std::ranges::find_if(all, [&](const Finding& each) {
    return which == std::to_string(&each - all.data() + 1) || which == kind_name(each.kind) ||
           which == report::finding_address(each);
  });
  if (finding == all.end()) {
    throw InputError(all.empty() ? "this run has no findings"
                                 : fmt::format("this run has no finding `{}`", which));
  }
  Search search;
  {
    Replay scout(target_, map_);
    run(scout, [](const Event& /*event*/) { return false; });
    search = search_finding(*finding, target_.wrong, scout);
  }
  std::optional<Stop> stop = last_stop(search, kEndOfTime);
  if (stop) {
    if (stop->reason == Stop::Reason::kFinding) stop->finding = *finding;
    return go_to(std::move(*stop));
  }
  run(*replay_, [](const Event& /*event*/) { return false; });
  arrive({.note = "The finding is about no one moment of the run.", .finding = *finding});
}

void Debugger::go_to_other_side() {
  if (!stop_.race) throw InputError("the run is not stopped at a race");
  const RaceTrail race = *stop_.race;
  const Search to_later = [&](const Replay& /*replay*/, const Event& event) -> std::optional<Stop> {
    if (event.time != race.later_time) return std::nullopt;
    return Stop{Stop::Reason::kFinding, race.later_thread, "This is the race's later access."};
  };
  // One instruction may make both accesses, and is announced a few events after the race.
  std::optional<Stop> other =
      stop_.time == race.later_time
          ? last_stop(search_earlier_side(race), race.later_time + 2 * sim::kWarpSize)
          : last_stop(to_later, race.later_time + 1);
  if (!other) throw InputError("the other access is not one of device code");
  other->race = race;
  go_to(std::move(*other));
}

std::vector<std::pair<std::uint32_t, std::string>> Debugger::across_warp(
    const StackFrame& frame, const Expression& expression) const {
  if (frame.thread == nullptr || frame.is_launch)
    throw InputError("only a running thread has a warp to look across");
  std::vector<std::pair<std::uint32_t, std::string>> values;
  sim::ThreadId id = frame.thread->id;
  id.thread -= id.thread % sim::kWarpSize;
  const std::uint64_t end =
      std::min<std::uint64_t>(id.thread + sim::kWarpSize, frame.thread->launch.block.volume());
  for (; id.thread < end; ++id.thread) {
    const std::vector<StackFrame> calls = calls_of(*map_, replay_->threads().image_of(id));
    const auto same = std::ranges::find_if(calls, [&](const StackFrame& call) {
      return call.frame == frame.frame && call.function == frame.function;
    });
    std::string text = calls.empty() ? "<exited>" : "<not in this function>";
    try {
      if (same != calls.end()) {
        const Names names(*replay_, *same);
        text = names.memory().text_of(evaluate(expression, names));
      }
    } catch (const InputError& error) {
      text = fmt::format("<{}>", error.what());
    }
    values.emplace_back(id.thread, std::move(text));
  }
  return values;
}

const SourceFile* Debugger::file(const std::string& name) const {
  const auto found = std::ranges::find(target_.files, name, &SourceFile::name);
  return found == target_.files.end() ? nullptr : &*found;
}

Line Debugger::line_in(const std::filesystem::path& path, std::int64_t number) const {
  if (number < 1 || number > std::numeric_limits<int>::max())
    throw InputError(fmt::format("there is no line {}", number));
  for (const SourceFile& each : target_.files) {
    std::error_code missing;
    const bool is_it = path.empty() || path == each.name || path == each.path ||
                       path == each.path.filename() || equivalent(path, each.path, missing);
    const auto known = std::ranges::find(map_->files(), each.name);
    if (is_it && known != map_->files().end())
      return {std::uint32_t(known - map_->files().begin()), std::uint32_t(number)};
  }
  throw InputError(fmt::format("{} holds none of this run's device code", path.string()));
}

std::string Debugger::take_output() {
  const std::string& output = replay_->output();
  return output.size() > shown_bytes_ ? output.substr(std::exchange(shown_bytes_, output.size()))
                                      : "";
}

}  // namespace cdplab::debug
