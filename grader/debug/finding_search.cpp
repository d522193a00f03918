#include "debug/finding_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

namespace cdplab::debug {
namespace {

bool is_on_line(const SourceLocation& one, const SourceLocation& other) {
  return one.line == other.line && one.file == other.file;
}

/// The last of its lanes to touch those bytes, or else @p wanted if that is one of them.
std::optional<sim::ThreadId> toucher(const Event& event, sim::Address address, std::size_t bytes,
                                     sim::ThreadId wanted = {}) {
  std::optional<sim::ThreadId> found;
  if (const sim::Transfer* copy = event.transfer) {
    const sim::Address start = copy->region->start + copy->offset;
    if (start < address + bytes && address < start + copy->bytes) found = event.thread;
  } else if (const sim::Access* access = event.access) {
    event.warp->order.for_each(event.lanes, [&](unsigned lane) {
      const sim::Address start = access->addresses[lane];
      if (start < address + bytes && address < start + access->bytes && found != wanted)
        found = thread_of(*event.warp, lane).id();
    });
  }
  return found;
}

class FindingSearch {
 public:
  FindingSearch(Finding finding, std::span<const Element> wrong, const Replay& end)
      : finding_(std::move(finding)) {
    if (!finding_.labels.empty()) where_ = finding_.labels.front().where;
    if (!finding_.grids.empty()) grid_ = finding_.grids.front();
    for (const sim::Region& region : end.machine().memory.regions()) {
      const bool is_leak = finding_.kind == Kind::kHeapLeak && region.is_live &&
                           region.kind == sim::RegionKind::kHeap &&
                           is_on_line(end.machine().sites[region.allocated_at], where_);
      if (is_leak && !leaked_) leaked_ = region.id;
      for (const Element& element : wrong) {
        if (finding_.kind == Kind::kWrongResult && element.array == region.name) {
          wrong_.emplace_back(fmt::format("{}[{}]", element.array, element.index),
                              Anchor(region.start + element.index * region.element_bytes, &region),
                              region.element_bytes);
        }
      }
    }
  }

  std::optional<Stop> operator()(const Replay& replay, const Event& event) {
    if (best_ == kSettled) return std::nullopt;
    if (event.finding != nullptr && is_same_finding(*event.finding, finding_)) {
      const Found found = event.finding->message == finding_.message ? kSettled : kAlike;
      if (std::exchange(best_, found) != found) return stop_at_finding(event);
    }
    if (best_ == kAlike) return std::nullopt;
    if (event.sort == Event::Sort::kEffect && leaked_ &&
        *leaked_ < replay.machine().memory.regions().size()) {
      best_ = kSettled;
      return stop(allocator(replay, event), "This thread has just allocated a block that leaks.");
    }
    const sim::Access* access = event.access;
    if (access != nullptr && access->sort != sim::Access::Sort::kRead &&
        is_at_label(replay, event, replay.machine().sites[access->site])) {
      for (const auto& [name, address, bytes] : wrong_) {
        const std::optional<sim::ThreadId> writer =
            toucher(event, address.in(replay.machine().memory), bytes);
        if (!writer) continue;
        best_ = kWrite;
        return stop(*writer,
                    fmt::format("This thread is about to write {0} for the last time. `watch {0}` "
                                "and `reverse-continue` lead to the writes before.",
                                name));
      }
    }
    if (best_ == kNothing && event.arriving != 0 &&
        is_at_label(replay, event, replay.map().location(event.position.line))) {
      best_ = kLine;
      return stop(thread_of(*event.warp, sim::lowest_lane(event.arriving)).id(),
                  "This is the first thread to reach the line that the finding points to.");
    }
    return std::nullopt;
  }

 private:
  enum Found { kNothing, kLine, kWrite, kAlike, kSettled };

  [[nodiscard]] static Stop stop(sim::ThreadId thread, std::string note) {
    return {Stop::Reason::kFinding, thread, std::move(note)};
  }

  [[nodiscard]] bool is_at_label(const Replay& replay, const Event& event,
                                 const SourceLocation& place) const {
    return is_on_line(place, where_) &&
           (grid_ == kHost || replay.recorder().reference_to(event.thread).grid == grid_);
  }

  /// The lanes of one call allocate in their order, so count back from the newest block.
  [[nodiscard]] sim::ThreadId allocator(const Replay& replay, const Event& event) const {
    std::vector<sim::ThreadId> threads;
    event.warp->order.for_each(
        event.lanes, [&](unsigned lane) { threads.push_back(thread_of(*event.warp, lane).id()); });
    const std::size_t since = replay.machine().memory.regions().size() - *leaked_;
    return threads[threads.size() - std::min(since, threads.size())];
  }

  Finding finding_;
  SourceLocation where_;
  GridIndex grid_ = kHost;
  std::optional<std::uint32_t> leaked_;  ///< The first such region.
  std::vector<std::tuple<std::string, Anchor, std::size_t>> wrong_;
  Found best_ = kNothing;
};

}  // namespace

std::optional<Stop> stop_at_finding(const Event& event) {
  if (event.finding == nullptr) return std::nullopt;
  Stop stop{.reason = Stop::Reason::kFinding, .thread = event.thread, .finding = *event.finding};
  if (const analysis::Race* race = event.race) {
    stop.race = {race->earlier, Anchor(race->region->start + race->offset, race->region),
                 race->bytes, event.time, event.thread};
  }
  return stop;
}

bool is_same_finding(const Finding& one, const Finding& other) {
  // The end of a run may add labels to a finding, and put one of them first.
  const auto lines_of = [](const Finding& finding) {
    std::set<int> lines;
    for (const Label& label : finding.labels) lines.insert(label.where.line);
    return lines;
  };
  return one.kind == other.kind && std::ranges::includes(lines_of(other), lines_of(one));
}

Search search_finding(const Finding& finding, std::span<const Element> wrong, const Replay& end) {
  return FindingSearch(finding, wrong, end);
}

Search search_earlier_side(const RaceTrail& race) {
  // A race is found before its later access is announced, and that may hold both sides.
  return [race, is_over = false, is_exact = false](
             const Replay& replay, const Event& event) mutable -> std::optional<Stop> {
    if (is_over || (event.access == nullptr && event.transfer == nullptr)) return std::nullopt;
    is_over = event.time > race.later_time;
    const Site site = event.access != nullptr ? event.access->site : event.transfer->task->site;
    if (event.thread.task != race.earlier.thread.task || site != race.earlier.site)
      return std::nullopt;
    const auto thread =
        toucher(event, race.address.in(replay.machine().memory), race.bytes, race.earlier.thread);
    if (!thread || (is_exact && (is_over || thread != race.earlier.thread))) return std::nullopt;
    is_exact = thread == race.earlier.thread;
    return Stop{Stop::Reason::kFinding, *thread, "This is the race's earlier access."};
  };
}

}  // namespace cdplab::debug
