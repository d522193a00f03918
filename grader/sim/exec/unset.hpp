/// @file
/// Follows undefined bits through registers, and reports them where they come to matter.
#pragma once

#include <cstdint>

#include "sim/exec/cursor.hpp"
#include "sim/exec/places.hpp"

namespace cdplab::sim {

inline constexpr std::uint64_t kAllBits = ~std::uint64_t{0};

/// The bits of a lane's register that hold no value.
[[nodiscard]] inline std::uint64_t unset_bits(const Frame& frame, Slot slot, unsigned lane) {
  if (slot < 0 || has_lane(frame.states[slot].set, lane)) return 0;
  if (!has_lane(frame.states[slot].partly_set, lane)) return kAllBits;
  return frame.undefined[std::size_t(slot) * frame.width + lane].bits;
}

/// Those of a register's lowest @p bits bits that hold no value, and why.
[[nodiscard]] inline Undefined undefined_in(const Frame& frame, Slot slot, unsigned lane,
                                            unsigned bits = 64) {
  const std::uint64_t unset = unset_bits(frame, slot, lane) & low_bits(bits);
  if (unset == 0) return {};
  if (!has_lane(frame.states[slot].partly_set, lane)) return {unset, Origins::kUnsetVariable};
  return {unset, frame.undefined[std::size_t(slot) * frame.width + lane].origin};
}

void set_undefined(Frame& frame, Slot slot, unsigned lane, Undefined undefined);

void copy_undefined(const Cursor& cursor, Slot to, Slot from);

/// What comes of calculating with such a value: nothing about it is defined.
[[nodiscard]] Undefined computed_from(const Cursor& cursor, const Op& op, unsigned lane,
                                      OriginId origin);

/// The origin of what a lane loads from a place. @pre Some of those bytes are not set.
[[nodiscard]] OriginId origin_at(const Cursor& cursor, const Op& op, unsigned lane,
                                 const Place& place);
/// Records the origin of what a lane stores. Memory that keeps no record counts as the host's.
void store_origin(const Cursor& cursor, const Op& op, unsigned lane, const Place& place,
                  OriginId origin);

/// @param use Completes "uses it ...".
void report_undefined(const Cursor& cursor, const Op& op, unsigned lane, OriginId origin,
                      const char* use);
void report_unset(const Cursor& cursor, const Op& op, Slot slot, unsigned bits, const char* use);

/// Reports a use of a register unless its lowest @p bits bits are set in every running lane.
inline void require_set(const Cursor& cursor, const Op& op, Slot slot, unsigned bits,
                        const char* use) {
  if (!cursor.is_set(slot)) [[unlikely]]
    report_unset(cursor, op, slot, bits, use);
}

/// Runs a register operation of which some source is not wholly set, by its UnsetRule.
void compute_with_unset(const Cursor& cursor, const Op& op, const alu::Lanes& lanes);

}  // namespace cdplab::sim
