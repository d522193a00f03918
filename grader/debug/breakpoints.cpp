#include "debug/breakpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "debug/names.hpp"

namespace cdplab::debug {
namespace {

bool is_called(std::string_view function, std::string_view name) {
  if (name.find('<') == name.npos) function = function.substr(0, function.find('<'));
  if (!function.ends_with(name)) return false;
  function.remove_suffix(name.size());
  return function.empty() || function.ends_with(':') || function.ends_with(' ');
}

Line first_line_of(const FunctionMap& function) {
  for (const std::vector<Point>& points : function.points) {
    const auto first = std::ranges::find_if(points, &Point::may_stop);
    if (first != points.end()) return first->position.line;
  }
  return {};
}

/// A condition that cannot be evaluated stops the run, with the reason.
std::optional<Stop> stop_if_met(const Replay& replay, const Breakpoint& breakpoint, Stop stop) {
  stop.breakpoint = breakpoint.id;
  if (!breakpoint.condition) return stop;
  const std::vector<StackFrame> calls =
      calls_of(replay.map(), replay.threads().image_of(stop.thread));
  try {
    if (holds(*breakpoint.condition, {replay, calls.empty() ? StackFrame() : calls.front()}))
      return stop;
    return std::nullopt;
  } catch (const InputError& error) {
    stop.note += fmt::format("{}Its condition cannot be evaluated: {}.",
                             stop.note.empty() ? "" : " ", error.what());
    return stop;
  }
}

std::optional<Stop> reach(const Replay& replay, const Event& event, const Breakpoint& breakpoint,
                          sim::ThreadId preferred, bool is_stepping) {
  const bool is_on_function = !breakpoint.functions.empty();
  if (is_on_function ? std::ranges::count(breakpoint.functions, event.function) == 0
                     : breakpoint.line != event.position.line) {
    return std::nullopt;
  }
  const sim::LaneMask lanes =
      is_on_function ? event.arriving & replay.threads().beginners() : event.arriving;
  const auto try_thread = [&](sim::ThreadId thread) {
    return stop_if_met(replay, breakpoint, {Stop::Reason::kBreakpoint, thread});
  };
  std::optional<Stop> stop = event.has(preferred, lanes) ? try_thread(preferred) : std::nullopt;
  for (const unsigned lane : sim::EachLane(is_stepping ? 0 : lanes)) {
    if (!stop) stop = try_thread(thread_of(*event.warp, lane).id());
  }
  return stop;
}

Value watched_in(const Replay& replay, const Breakpoint& watchpoint) {
  Value value = *watchpoint.watched;
  value.address = watchpoint.anchor.in(replay.machine().memory);
  return value;
}

/// The watched value as a lane's write would leave it. Nothing if that changes no byte of it.
std::optional<Value> written_over(const Value& watched, const sim::Access& access, unsigned lane) {
  const sim::Region& region = *access.region;
  const std::size_t start = *watched.address - region.start;
  const std::size_t size = watched.type->size;
  const std::size_t offset = access.offset(lane);
  if (!region.holds(*watched.address, size) || offset >= start + size ||
      start >= offset + access.bytes) {
    return std::nullopt;
  }
  Value after{.type = watched.type,
              .bytes = Bytes(region.data + start, region.data + start + size),
              .member = watched.member};
  bool changes = false;
  for (std::size_t at = std::max(start, offset); at < std::min(start + size, offset + access.bytes);
       ++at) {
    after.bytes[at - start] = access.new_byte(lane, at - offset);
    changes = changes || after.bytes[at - start] != region.data[at] ||
              (region.written != nullptr && region.written[at] != 0xff);
  }
  return changes ? std::optional(std::move(after)) : std::nullopt;
}

class BreakpointSearch {
 public:
  BreakpointSearch(const Breakpoints& breakpoints, Direction direction, sim::ThreadId preferred,
                   bool is_stepping)
      : breakpoints_(breakpoints),
        direction_(direction),
        preferred_(preferred),
        is_stepping_(is_stepping) {}

  std::optional<Stop> operator()(const Replay& replay, const Event& event) {
    if (event.sort == Event::Sort::kEffect) return report_change(replay);
    for (const auto& [id, each] : breakpoints_.all()) {
      std::optional<Stop> stop;
      if (!each.watched) {
        if (event.arriving != 0) stop = reach(replay, event, each, preferred_, is_stepping_);
      } else if (event.access != nullptr && event.access->sort != sim::Access::Sort::kRead) {
        stop = see_write(replay, *event.access, each);
      } else if (event.transfer != nullptr && event.transfer->is_write) {
        stop = see_copy(replay, event, each);
      }
      if (stop) return stop;
    }
    return std::nullopt;
  }

 private:
  struct Change {
    const Breakpoint* watchpoint;
    sim::ThreadId thread;
    std::string old_text;
  };

  std::optional<Stop> see_write(const Replay& replay, const sim::Access& access,
                                const Breakpoint& watchpoint) {
    const MemoryView memory(replay, nullptr);
    const Value watched = watched_in(replay, watchpoint);
    std::optional<Stop> stop;
    access.warp->order.for_each(access.lanes, [&](unsigned lane) {
      const std::optional<Value> after = written_over(watched, access, lane);
      if (!after) return;
      const sim::ThreadId thread = thread_of(*access.warp, lane).id();
      const std::string old_text = memory.text_of(watched);
      if (direction_ == Direction::kBackwards) {
        const std::string note = fmt::format("{} is about to change from {} to {}.",
                                             watchpoint.place, old_text, memory.text_of(*after));
        if (auto met = stop_if_met(replay, watchpoint, {Stop::Reason::kWatchpoint, thread, note}))
          stop = std::move(met);
      } else if (change_) {
        if (change_->watchpoint == &watchpoint) change_->thread = thread;
      } else {
        change_ = {&watchpoint, thread, old_text};
      }
    });
    return stop;
  }

  std::optional<Stop> report_change(const Replay& replay) {
    const std::optional<Change> change = std::exchange(change_, std::nullopt);
    if (!change) return std::nullopt;
    const Breakpoint& watchpoint = *change->watchpoint;
    return stop_if_met(
        replay, watchpoint,
        {Stop::Reason::kWatchpoint, change->thread,
         fmt::format("{} has changed from {} to {}.", watchpoint.place, change->old_text,
                     MemoryView(replay, nullptr).text_of(watched_in(replay, watchpoint)))});
  }

  static std::optional<Stop> see_copy(const Replay& replay, const Event& event,
                                      const Breakpoint& watchpoint) {
    const sim::Transfer& copy = *event.transfer;
    const Value watched = watched_in(replay, watchpoint);
    const sim::Address start = copy.region->start + copy.offset;
    if (start >= *watched.address + watched.type->size || *watched.address >= start + copy.bytes)
      return std::nullopt;
    return stop_if_met(replay, watchpoint,
                       {Stop::Reason::kWatchpoint, event.thread,
                        fmt::format("{} has been set to {}.", watchpoint.place,
                                    MemoryView(replay, nullptr).text_of(watched))});
  }

  const Breakpoints& breakpoints_;
  Direction direction_;
  sim::ThreadId preferred_;
  bool is_stepping_;
  std::optional<Change> change_;  ///< By the operation that is under way.
};

}  // namespace

void require_watchable(const Value& value) {
  const sim::Window window = sim::window_of(value.address.value_or(0));
  if (!value.address || window == sim::Window::kLocal || window == sim::Window::kArguments) {
    throw InputError(
        "only global and shared memory can be watched. For a thread's own variable, give a "
        "breakpoint a condition");
  }
}

const Breakpoint& Breakpoints::add(Breakpoint breakpoint, std::string_view condition) {
  breakpoint.condition_text = condition;
  if (!condition.empty()) breakpoint.condition = parse_expression(condition);
  breakpoint.id = ++last_id_;
  return all_[last_id_] = std::move(breakpoint);
}

const Breakpoint& Breakpoints::add_line(const SourceMap& map, Line line,
                                        std::string_view condition) {
  const std::optional<Line> stop = map.next_stop(line);
  if (!stop) throw InputError(fmt::format("there is no device code at line {}", line.number));
  return add({.place = fmt::format("{}:{}", map.files()[stop->file], stop->number), .line = *stop},
             condition);
}

const Breakpoint& Breakpoints::add_function(const SourceMap& map, std::string_view name,
                                            std::string_view condition) {
  Breakpoint breakpoint{.place = std::string(name)};
  std::set<std::string> names;
  for (const FunctionMap& function : map.functions()) {
    if (function.points.empty()) continue;
    if (function.is_kernel) names.insert(function.name);
    if (name.empty() || !is_called(function.name, name)) continue;
    breakpoint.functions.push_back(&function);
    breakpoint.line = first_line_of(function);
  }
  if (!breakpoint.functions.empty()) return add(std::move(breakpoint), condition);
  throw InputError(fmt::format("there is no kernel or device function `{}`. The kernels are {}",
                               name, fmt::join(names, ", ")));
}

const Breakpoint& Breakpoints::add_watch(const Value& value, const MemoryView& memory,
                                         std::string_view condition) {
  require_watchable(value);
  return add({.place = memory.name_of(value),
              .watched = value,
              .anchor = memory.anchor_of(*value.address)},
             condition);
}

void Breakpoints::set_condition(int id, std::string_view condition) {
  const auto found = all_.find(id);
  if (found == all_.end()) throw InputError(fmt::format("there is no breakpoint {}", id));
  found->second.condition =
      condition.empty() ? std::nullopt : std::optional(parse_expression(condition));
  found->second.condition_text = condition;
}

void Breakpoints::remove(int id) {
  if (all_.erase(id) == 0) throw InputError(fmt::format("there is no breakpoint {}", id));
}

Search Breakpoints::search(Direction direction, sim::ThreadId preferred, bool is_stepping) const {
  return BreakpointSearch(*this, direction, preferred, is_stepping);
}

}  // namespace cdplab::debug
