#include "sim/exec/unset.hpp"

#include <algorithm>
#include <array>

namespace cdplab::sim {
namespace {

using SourceBits = std::array<std::uint64_t, alu::kMaxSources>;

/// Applies the operation to the masks of its first @p moved sources, and the values of the others.
std::uint64_t move_masks(const Op& op, const SourceBits& values, const SourceBits& unset,
                         unsigned moved) {
  std::array<std::uint64_t, 2> results{};
  alu::Lanes lane{.results = {results.data(), &results[1]}, .mask = 1, .modifiers = op.detail};
  for (unsigned i = 0; i < op.count; ++i) lane.sources[i] = i < moved ? &unset[i] : &values[i];
  op.compute(lane);
  return results[0];
}

/// How many leading sources have bits that the operation only moves, masks or drops.
unsigned passed_sources(const Op& op, const SourceBits& values, const SourceBits& unset) {
  const auto is_zero = [&](unsigned i) { return (values[i] | unset[i]) == 0; };
  switch (op.unset_rule) {
    case UnsetRule::kSpread: return 0;
    case UnsetRule::kMove: return 1;
    case UnsetRule::kShift: return 1;
    case UnsetRule::kProduct: return is_zero(0) || is_zero(1) ? 2 : 0;
    default: return 2;
  }
}

std::uint64_t passed_bits(const Op& op, const SourceBits& values, const SourceBits& unset) {
  switch (op.unset_rule) {
    case UnsetRule::kMove:
    case UnsetRule::kShift: return move_masks(op, values, unset, 1);
    case UnsetRule::kMerge: return move_masks(op, values, unset, 2);
    case UnsetRule::kSelect: return values[2] != 0 ? unset[0] : unset[1];
    case UnsetRule::kAnd: return (unset[0] & (unset[1] | values[1])) | (unset[1] & values[0]);
    case UnsetRule::kOr: return (unset[0] & (unset[1] | ~values[1])) | (unset[1] & ~values[0]);
    case UnsetRule::kFlip: return unset[0] | unset[1];
    default: return 0;
  }
}

Undefined result_for(const Cursor& cursor, const Op& op, const alu::Lanes& lanes, unsigned lane) {
  SourceBits values{};
  SourceBits unset{};
  std::array<OriginId, alu::kMaxSources> origins{};
  for (unsigned i = 0; i < op.count; ++i) {
    const Undefined source = undefined_in(*cursor.frame, op.sources[i], lane, op.source_bits[i]);
    values[i] = lanes.sources[i][lane] & low_bits(op.source_bits[i]);
    unset[i] = source.bits;
    origins[i] = source.origin;
  }
  for (unsigned i = passed_sources(op, values, unset); i < op.count; ++i) {
    if (unset[i] != 0) return computed_from(cursor, op, lane, origins[i]);
  }
  const std::uint64_t bits = passed_bits(op, values, unset);
  if (bits == 0) return {};
  const bool is_first = op.unset_rule == UnsetRule::kSelect ? values[2] != 0 : unset[0] != 0;
  const OriginId origin = origins[is_first ? 0 : 1];
  // Packing a struct's members shifts their padding too, but never a word of nothing else.
  const bool computes =
      op.unset_rule == UnsetRule::kFlip ||
      (op.unset_rule == UnsetRule::kShift && unset[0] == low_bits(op.source_bits[0]));
  return {bits, computes ? computed_from(cursor, op, lane, origin).origin : origin};
}

}  // namespace

void set_undefined(Frame& frame, Slot slot, unsigned lane, Undefined undefined) {
  RegisterState& state = frame.states[slot];
  if (undefined.bits == 0) {
    state.set |= lane_bit(lane);
    return;
  }
  frame.undefined.resize(frame.values.size());
  frame.undefined[std::size_t(slot) * frame.width + lane] = undefined;
  state = {state.set & ~lane_bit(lane), state.partly_set | lane_bit(lane)};
}

void copy_undefined(const Cursor& cursor, Slot to, Slot from) {
  for (const unsigned lane : EachLane(cursor.lanes))
    set_undefined(*cursor.frame, to, lane, undefined_in(*cursor.frame, from, lane));
}

Undefined computed_from(const Cursor& cursor, const Op& op, unsigned lane, OriginId origin) {
  return {kAllBits,
          cursor.machine.origins.computed(origin, cursor.site(op), cursor.thread(lane).id())};
}

OriginId origin_at(const Cursor& cursor, const Op& op, unsigned lane, const Place& place) {
  std::size_t byte = 0;
  while (place.written[byte] == 0xff) ++byte;
  const OriginId stored = place.origins->at(place.index + byte);
  if (stored != kNeverWritten) return stored;
  return cursor.machine.origins.add({.sort = Origin::Sort::kMemory,
                                     .site = cursor.site(op),
                                     .region = place.region,
                                     .thread = cursor.thread(lane).id()});
}

void store_origin(const Cursor& cursor, const Op& op, unsigned lane, const Place& place,
                  OriginId origin) {
  Origins& origins = cursor.machine.origins;
  if (origin == Origins::kUnsetVariable && place.region != nullptr)
    origin = origins.add({.site = cursor.site(op), .thread = cursor.thread(lane).id()});
  if (place.written != nullptr) return place.origins->fill(place.index, op.bytes, origin);
  if (!origins[origin].may_be_padding())
    report_undefined(cursor, op, lane, origin, "by storing it in the host's memory");
}

void report_undefined(const Cursor& cursor, const Op& op, unsigned lane, OriginId origin,
                      const char* use) {
  cursor.machine.report(
      cursor.machine.origins.fault(origin, {cursor.thread(lane).id(), cursor.site(op), use}));
}

void report_unset(const Cursor& cursor, const Op& op, Slot slot, unsigned bits, const char* use) {
  for (const unsigned lane : EachLane(cursor.lanes)) {
    const Undefined undefined = undefined_in(*cursor.frame, slot, lane, bits);
    if (undefined.bits != 0) report_undefined(cursor, op, lane, undefined.origin, use);
  }
}

void compute_with_unset(const Cursor& cursor, const Op& op, const alu::Lanes& lanes) {
  LaneMask set = kAllLanes;
  for (unsigned i = 0; i < op.count; ++i) set &= cursor.state(op.sources[i]).set;
  std::array<Undefined, kWarpSize> results{};
  for (const unsigned lane : EachLane(cursor.lanes & ~set))
    results[lane] = result_for(cursor, op, lanes, lane);
  op.compute(lanes);
  for (const Slot slot : {op.results[0], op.results[1]}) {
    if (slot == kSinkSlot) continue;
    cursor.mark_set(slot);
    for (const unsigned lane : EachLane(cursor.lanes & ~set))
      set_undefined(*cursor.frame, slot, lane, results[lane]);
  }
}

}  // namespace cdplab::sim
