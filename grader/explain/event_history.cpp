#include "explain/event_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace cdplab::explain {
namespace {

/// A mistake in a loop shows in its first rounds, and the search is quadratic.
constexpr std::size_t kMostUses = 512;

}  // namespace

void EventHistory::add(const sim::EventUse& use, std::size_t grids_so_far) {
  if (uses_.size() < kMostUses) uses_.push_back({use, grids_so_far});
}

bool EventHistory::blame_event(Finding& finding, GridIndex earlier, GridIndex later,
                               const Narrator& narrator) const {
  return blame_link(finding, earlier, later, narrator) ||
         blame_link(finding, later, earlier, narrator);
}

bool EventHistory::blame_link(Finding& finding, GridIndex first, GridIndex second,
                              const Narrator& narrator) const {
  const Grid& awaited = narrator.recorder.grids()[first];
  const Grid& waiting = narrator.recorder.grids()[second];
  const std::string order = fmt::format(
      "make the calls in this order: launch {} ({}), record the event, wait for it, launch {} "
      "({}).",
      awaited.kernel, narrator.line(awaited.launch_site), waiting.kernel,
      narrator.line(waiting.launch_site));
  const auto blame = [&](const Use& use, std::string here, std::string why) {
    narrator.blame(finding, use.site, std::move(here));
    finding.why = std::move(why);
    finding.fix = order;
    return true;
  };
  const auto records_nothing = [&](const Use& record) {
    const std::span launched = std::span(narrator.recorder.grids()).first(record.next_grid);
    return std::ranges::count(launched, record.stream, &Grid::stream) == 0;
  };
  for (auto wait = uses_.begin(); wait != uses_.end(); ++wait) {
    if (wait->is_record || wait->stream != waiting.stream) continue;
    const auto is_record = [&](const Use& use) {
      return use.is_record && use.event == wait->event;
    };
    const auto before = std::find_if(std::make_reverse_iterator(wait), uses_.rend(), is_record);
    const auto after = std::find_if(wait, uses_.end(), is_record);
    const bool is_recorded_before = before != uses_.rend() && before->stream == awaited.stream;
    const bool is_in_time = wait->next_grid <= second;
    if (before == uses_.rend() && after == uses_.end() && is_in_time) {
      return blame(*wait, "this waits for an event that is never recorded",
                   "a wait for an event that has not been recorded waits for nothing.");
    }
    if (!is_recorded_before && after != uses_.end() && after->stream == awaited.stream &&
        is_in_time) {
      narrator.label(finding, after->site, "the event is recorded only here");
      return blame(*wait, "this wait comes before the event's record, so it waits for nothing",
                   "cudaStreamWaitEvent() waits for the record that was made before the call. A "
                   "later cudaEventRecord() does not count.");
    }
    if (is_recorded_before && is_in_time && first < second && records_nothing(*before)) {
      return blame(*before,
                   fmt::format("the event is recorded before {} is launched", awaited.kernel),
                   "a record stands for the work that is already in its stream, and for nothing "
                   "that is launched after it.");
    }
    if (is_recorded_before && before->next_grid > first && !is_in_time && first < second) {
      return blame(*wait, fmt::format("this wait comes after the launch of {}", waiting.kernel),
                   "a wait holds back only the work that is put into its stream after it.");
    }
  }
  return false;
}

}  // namespace cdplab::explain
