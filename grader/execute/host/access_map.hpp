/// @file
/// Remembers who touched which bytes, for the races between the host and the device.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/work.hpp"

namespace cdplab::execute::host {

struct Touch {
  bool is_write = false;
  bool is_strong = false;  ///< Volatile or atomic.
  sim::StreamId stream = 0;
  /// On the device, the work that the host queued. On the host, the last that it had queued.
  sim::TaskId task = 0;
  std::uint32_t place = 0;  ///< A Site on the device, and an instruction on the host.
  std::uint64_t era = 0;    ///< Its side's count of fences and signals.

  bool waits = false;  ///< It is a kernel's read of a flag.

  bool operator==(const Touch&) const = default;
};

/// A byte keeps only the latest touch of each sort from each stream, which conflicts with whatever
/// an earlier one would.
class AccessMap {
 public:
  void add(sim::Address begin, sim::Address end, const Touch& touch);

  /// Calls `visit(touch, address)` for each touch of these bytes, and forgets it for them if that
  /// gives true.
  template <typename Visit>
  void for_each(sim::Address begin, sim::Address end, const Visit& visit) {
    for (sim::Address line = begin / kLineBytes; line * kLineBytes < end && !empty(); ++line) {
      const auto found = lines_.find(line);
      if (found == lines_.end()) continue;
      const std::uint64_t mask = mask_of(line, begin, end);
      for (Entry& entry : found->second) {
        const std::uint64_t common = entry.mask & mask;
        if (common != 0 && visit(entry.touch, line * kLineBytes + __builtin_ctzll(common))) {
          entry.mask &= ~mask;
        }
      }
    }
  }

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  void clear() { lines_ = Lines(); }
  [[nodiscard]] std::size_t bytes_kept() const { return lines_.size() * 2 * kLineBytes; }

 private:
  static constexpr sim::Address kLineBytes = 64;

  struct Entry {
    std::uint64_t mask = 0;
    Touch touch;
  };
  using Lines = std::unordered_map<sim::Address, std::vector<Entry>>;

  [[nodiscard]] static std::uint64_t mask_of(sim::Address line, sim::Address begin,
                                             sim::Address end);

  Lines lines_;
};

}  // namespace cdplab::execute::host
