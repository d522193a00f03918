/// @file
/// Two accesses that conflict and that nothing orders.
#pragma once

#include <cstddef>
#include <optional>

#include "analysis/handovers.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {

struct Race {
  enum class Nature {
    kHarmful,
    kSameValue,     ///< Two writes of the same value.
    kCounterReset,  ///< A plain write after an atomic that came after the other side's.
    kFree,          ///< The later side frees the block.
    kUnacquired,    ///< The later side has read a fenced flag or ticket, but has no fence itself.
  };

  struct Side {
    sim::ThreadId thread;
    Site site = 0;
    sim::Access::Sort sort = sim::Access::Sort::kRead;
    sim::Scope scope = sim::Scope::kNone;
    bool is_volatile_data = false;
  };

  Nature nature = Nature::kHarmful;
  Side earlier;
  Side later;
  const sim::Region* region = nullptr;
  std::size_t offset = 0;
  std::size_t bytes = 0;
  std::optional<Handover> handover;

  [[nodiscard]] bool is_within_warp() const {
    return earlier.thread.task == later.thread.task && earlier.thread.block == later.thread.block &&
           earlier.thread.thread / sim::kWarpSize == later.thread.thread / sim::kWarpSize;
  }
};

}  // namespace cdplab::analysis
