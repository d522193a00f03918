#include "cudart/accesses.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "cudart/user_code.hpp"

namespace cdplab::cudart {

constinit Window examined;

namespace {

// How often one instruction must read one address before it is taken to wait for a change.
// Queued work then runs, which is never wrong, so these only keep the usual run lazy.
constexpr std::uint32_t kPlainReadsOfPoll = 1000;
constexpr std::uint32_t kPlainReadsForCallback = 1'000'000;
constexpr std::uint32_t kStrongReadsForCallback = 16;

// What one instruction did last.
struct LastAccess {
  const void* caller = nullptr;
  std::uint64_t address = 0;
  std::uint32_t repeats = 0;
  std::uint32_t entry = 0;  // In the log, which may since have been emptied.
  std::uint64_t era = 0;
};

thread_local std::array<LastAccess, 64> last_accesses;
std::array<wire::Range, 256> watched;  // Outside the shared memory.
std::uint32_t watched_ranges = 0;
std::array<const void*, wire::Control::kLogSize> logged_by;
// A volatile or atomic access may order those around it, so none is merged across one.
std::uint64_t era = 0;

bool is_reachable(std::uint64_t address) {
  if (address - reinterpret_cast<std::uint64_t>(the_link.control) < the_link.shared_bytes) {
    return true;
  }
  return std::ranges::any_of(std::span(watched).first(watched_ranges), [&](wire::Range range) {
    return range.begin <= address && address < range.end;
  });
}

bool extends_entry(const LastAccess& last, wire::Range range, AccessSort sort) {
  wire::Control& control = *the_link.control;
  if (last.era != era || last.entry >= control.logged.load(std::memory_order_relaxed) ||
      logged_by[last.entry] != last.caller) {
    return false;
  }
  wire::Access& entry = control.log[last.entry];
  if (entry.is_write != (sort & kPlainWrite) || range.begin > entry.end ||
      range.end < entry.begin) {
    return false;
  }
  entry.begin = std::min(entry.begin, range.begin);
  entry.end = std::max(entry.end, range.end);
  return true;
}

void log_access(LastAccess& last, wire::Range range, AccessSort sort) {
  const std::lock_guard my_turn(the_link.turn);
  wire::Control& control = *the_link.control;
  const bool is_strong = (sort & kStrongRead) != 0;
  // A library's instruction serves many of the user's lines, but only a new entry looks for one.
  if (!is_strong && extends_entry(last, range, sort)) return;
  if (control.logged == wire::Control::kLogSize) ask({.ask = wire::Ask::kEmptyLog});
  if (is_strong) ++era;
  last.era = era;
  last.entry = control.logged;
  logged_by[last.entry] = last.caller;
  control.log[last.entry] = {range.begin, range.end, std::uint32_t(calling_line(last.caller)),
                             std::uint8_t(sort & kPlainWrite), is_strong};
  control.logged.store(last.entry + 1, std::memory_order_relaxed);
}

}  // namespace

void update_examined_window() {
  const bool is_everything = watched_ranges != 0 || the_link.control->has_queued_callback != 0;
  // Addresses wrap, so the start never changes, and no other thread sees half of an update.
  examined.start = reinterpret_cast<std::uint64_t>(the_link.control);
  examined.bytes = is_everything ? ~std::uint64_t{0} : the_link.shared_bytes;
}

void watch(std::uint64_t start, std::uint64_t bytes) {
  const std::span ranges = std::span(watched).first(watched_ranges);
  if (bytes != 0) {
    if (watched_ranges < watched.size()) watched[watched_ranges++] = {start, start + bytes};
  } else if (const auto old = std::ranges::find(ranges, start, &wire::Range::begin);
             old != ranges.end()) {
    *old = watched[--watched_ranges];
  }
}

void examine_access(std::uint64_t address, std::uint64_t bytes, AccessSort sort,
                    const void* caller) {
  if (the_link.socket < 0 || bytes == 0) return;
  LastAccess& last =
      last_accesses[reinterpret_cast<std::uint64_t>(caller) / 4 % last_accesses.size()];
  const bool is_repeat = last.caller == caller && last.address == address;
  // A loop may poll several flags in turn, by one instruction.
  const bool goes_back = last.caller == caller && address <= last.address;
  if (last.caller != caller) last = {.caller = caller, .era = ~era};
  last.address = address;
  last.repeats = is_repeat || (sort == kStrongRead && goes_back) ? last.repeats + 1 : 0;

  const bool is_shared = is_reachable(address);
  const wire::Control& control = *the_link.control;
  const std::uint32_t enough = sort == kStrongRead ? (is_shared ? 1 : kStrongReadsForCallback)
                               : is_shared         ? kPlainReadsOfPoll
                                                   : kPlainReadsForCallback;
  if ((sort & kPlainWrite) == 0 && last.repeats >= enough &&
      (is_shared ? control.has_queued_work : control.has_queued_callback) != 0) {
    last.repeats = 0;
    ask({.ask = wire::Ask::kPoll, .value = is_shared ? 0U : 1U, .line = current_line()});
  }
  if (is_shared) log_access(last, {address, address + bytes}, sort);
}

}  // namespace cdplab::cudart
