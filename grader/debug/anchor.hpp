/// @file
/// An address that stays right from one run to the next.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/memory.hpp"

namespace cdplab::debug {

/// Managed and pinned memory lie where the host's process puts them, which differs in each run.
class Anchor {
 public:
  Anchor() = default;
  /// @param region The one that holds @p address; may be null.
  Anchor(sim::Address address, const sim::Region* region) : offset_(address) {
    if (region == nullptr || region->kind != sim::RegionKind::kMapped) return;
    region_ = region->id;
    offset_ -= region->start;
  }

  /// 0 if that memory is not allocated yet.
  [[nodiscard]] sim::Address in(const sim::GlobalMemory& memory) const {
    if (!region_) return offset_;
    return *region_ < memory.regions().size() ? memory.regions()[*region_].start + offset_ : 0;
  }

 private:
  std::optional<std::uint32_t> region_;
  sim::Address offset_ = 0;
};

}  // namespace cdplab::debug
