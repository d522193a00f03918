/// @file
/// Where each undefined value came from. Nothing here costs anything until one is read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "sim/fault.hpp"
#include "sim/origin_map.hpp"

namespace cdplab::sim {

struct Origin {
  enum class Sort : std::uint8_t { kVariable, kMemory, kAbsentLane };

  Sort sort = Sort::kVariable;
  Site site = 0;                   ///< The load or shuffle. For a variable, the store, if any.
  const Region* region = nullptr;  ///< Null for a thread's own memory.
  bool is_computed = false;        ///< It has been more than copied.
  Site computed_at = 0;            ///< The first time.
  ThreadId thread;                 ///< The first that was seen to do the last of these.

  /// Copying a struct copies its padding too, so a plain copy of unset memory may be harmless.
  [[nodiscard]] bool may_be_padding() const { return sort == Sort::kMemory && !is_computed; }
};

/// Where an undefined value has come to matter.
struct Use {
  ThreadId thread;  ///< Of no task, for the host.
  Site site = 0;
  std::string words;  ///< Completes "uses it ...". For the host, what becomes of "it".
};

class Origins {
 public:
  /// Of a register that nothing has written.
  static constexpr OriginId kUnsetVariable = 1;

  /// Those that differ only in their thread get one number.
  [[nodiscard]] OriginId add(const Origin& origin);
  /// The origin of what a calculation makes of such a value.
  [[nodiscard]] OriginId computed(OriginId id, Site site, ThreadId thread);
  [[nodiscard]] const Origin& operator[](OriginId id) const { return origins_[id]; }

  /// It points at the first calculation, if there was one, and then at the origin and the use.
  [[nodiscard]] Fault fault(OriginId id, const Use& use) const;

 private:
  /// The last two tell regions apart, but not the many of one shared variable or one `malloc`.
  using Key = std::tuple<Origin::Sort, Site, bool, Site, RegionKind, std::uint32_t>;

  std::vector<Origin> origins_{{.sort = Origin::Sort::kMemory}, {}};
  std::map<Key, OriginId> known_;
  std::deque<Region> shared_;  ///< Stand-ins, since a block's own end with it.
};

}  // namespace cdplab::sim
