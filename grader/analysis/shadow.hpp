/// @file
/// The earlier accesses that a later one could race with, kept for each 64 bytes of memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/happens_before.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {

inline constexpr unsigned kLineBytes = 64;

/// A bit for each byte of a line.
using ByteMask = std::uint64_t;

/// What an atomic or volatile access is for, which decides the others of its kind that it races
/// with.
enum class SyncRole : std::uint8_t {
  kSignal,        ///< It races with none of them. Plain accesses have this role too.
  kAtomicChange,  ///< A volatile store may wipe it out.
  kVolatileData,
};

/// The access of some lanes of one instruction to one line: lane `i` is at `origin + i * stride`.
struct Record {
  ByteMask bytes = 0;  ///< Those that no later write has replaced.
  std::uint64_t time = 0;
  sim::TaskId task = 0;
  std::uint32_t block = 0;
  sim::LaneMask lanes = 0;
  Site site = 0;
  std::uint32_t next = 0;
  std::int16_t origin = 0;
  std::int8_t stride = 0;
  std::uint8_t size = 0;
  std::uint8_t warp = 0;
  std::uint8_t last_lane = 0;  ///< Of an atomic, the one that took effect last.
  sim::Access::Sort sort = sim::Access::Sort::kRead;
  sim::Scope scope = sim::Scope::kNone;
  SyncRole role = SyncRole::kSignal;

  [[nodiscard]] bool writes() const { return sort != sim::Access::Sort::kRead; }
  [[nodiscard]] bool is_plain() const { return scope == sim::Scope::kNone; }
  [[nodiscard]] bool writes_data() const {
    return writes() && (is_plain() || role == SyncRole::kVolatileData);
  }
  [[nodiscard]] unsigned offset_of(unsigned lane) const {
    return unsigned(origin + int(lane) * stride);
  }
  [[nodiscard]] ByteMask bytes_of(unsigned lane) const {
    return sim::low_bits(size) << offset_of(lane);
  }
  [[nodiscard]] sim::LaneMask lanes_touching(ByteMask wanted) const;
  [[nodiscard]] Act act(sim::LaneMask some) const { return {time, task, block, some, warp}; }
  [[nodiscard]] sim::ThreadId thread(unsigned lane) const {
    return {task, block, warp * sim::kWarpSize + lane};
  }
  /// Whether each byte of both is touched by the same thread in both.
  [[nodiscard]] bool has_same_threads(const Record& other) const {
    return task == other.task && block == other.block && warp == other.warp &&
           origin == other.origin && stride == other.stride && size == other.size &&
           (stride != 0 || (lanes == other.lanes && sim::is_one_lane(lanes)));
  }
};

/// Records, newest first.
struct RecordList {
  ByteMask bytes = 0;  ///< At least those of its records.
  std::uint32_t head = 0;
  std::uint32_t length : 26 = 0;
  std::uint32_t thinned_bits : 5 = 0;  ///< The width of its length when it was last thinned.
  std::uint32_t is_sampled : 1 = 0;    ///< It has lost records that no other stands for.
};

/// The bytes that two parties of one grid have read at one site, where a party is a warp or a block
/// that nothing can order with another. Any write then races with one of those two reads, or comes
/// after the whole grid, so a further read there needs no record.
struct Cover {
  ByteMask by_first = 0;
  ByteMask by_others = 0;
  sim::TaskId task = 0;
  Site site = 0;
  std::uint32_t first = 0;

  /// Counts a read. @return Whether it was covered already.
  bool add(const Record& read, std::uint32_t party) {
    if (task != read.task) *this = {.task = read.task, .site = read.site, .first = party};
    if (site != read.site) return false;
    if ((read.bytes & ~(by_first & by_others)) == 0) return true;
    (party == first ? by_first : by_others) |= read.bytes;
    return false;
  }
};

struct Line {
  static constexpr std::uint8_t kMixed = 0xff;

  RecordList writes;  ///< Plain ones, and those of volatile data.
  RecordList reads;
  RecordList strong;
  Cover cover;
  /// While all strong accesses have this size and the device's scope, they cannot race each other.
  std::uint8_t strong_size = 0;
};

/// The lines of one region, made a page at a time.
class RegionShadow {
 public:
  [[nodiscard]] Line& line(std::size_t index, std::size_t region_size) {
    const std::size_t page = index / kPageLines;
    if (page >= pages_.size() || pages_[page].empty()) add_page(page, region_size);
    return pages_[page][index % kPageLines];
  }
  /// Null if nothing near it has been recorded.
  [[nodiscard]] Line* find(std::size_t index);

  template <class Visit>
  void for_each_line(const Visit& visit) {
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      for (std::size_t i = 0; i < pages_[page].size(); ++i)
        visit(page * kPageLines + i, pages_[page][i]);
    }
  }

 private:
  static constexpr std::size_t kPageLines = 64;

  void add_page(std::size_t page, std::size_t region_size);

  std::vector<std::vector<Line>> pages_;
};

}  // namespace cdplab::analysis
