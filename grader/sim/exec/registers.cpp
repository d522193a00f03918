/// @file
/// Operations that touch only registers.

#include <algorithm>
#include <array>

#include "sim/exec/handlers.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim::exec {
namespace {

/// The result keeps the unset bits of the first source.
Flow pass_on_state(Cursor& cursor, const Op& op) {
  if (cursor.is_set(op.sources[0])) [[likely]] {
    cursor.mark_set(op.results[0]);
  } else {
    copy_undefined(cursor, op.results[0], op.sources[0]);
  }
  return Flow::kNext;
}

/// Sets the result to a function of each lane and its first source.
template <class Convert>
Flow map_lanes(Cursor& cursor, const Op& op, const Convert& convert) {
  const std::uint64_t* from = cursor.source(op.sources[0]);
  std::uint64_t* to = cursor.result(op.results[0]);
  for (const unsigned lane : EachLane(cursor.lanes)) to[lane] = convert(lane, from[lane]);
  return pass_on_state(cursor, op);
}

Flow rebase(Cursor& cursor, const Op& op, const alu::Rebase& how) {
  cursor.rebase(cursor.result(op.results[0]), cursor.source(op.sources[0]), how);
  return pass_on_state(cursor, op);
}

}  // namespace

bool only_computes(const Op& op) {
  static constexpr std::array kHandlers = {
      compute,         move,       pack,        unpack, read_special, load_argument, frame_address,
      managed_address, to_generic, from_generic};
  return std::ranges::count(kHandlers, op.run) > 0 && !reads_clock(op) &&
         op.results[1] != kCarrySlot && std::ranges::count(op.sources, kCarrySlot) == 0;
}

Flow compute(Cursor& cursor, const Op& op) {
  alu::Lanes lanes;
  LaneMask set = kAllLanes;
  const auto take_source = [&](unsigned i) {
    lanes.sources[i] = cursor.source(op.sources[i]);
    set &= cursor.state(op.sources[i]).set;
  };
  take_source(0);
  take_source(1);
  if (op.count > 2) {
    take_source(2);
    take_source(3);
  } else {
    lanes.sources[2] = lanes.sources[3] = cursor.values;
  }
  lanes.results = {cursor.result(op.results[0]), cursor.result(op.results[1])};
  lanes.mask = cursor.lanes;
  lanes.modifiers = op.detail;
  if ((lanes.mask & ~set) != 0) [[unlikely]] {
    compute_with_unset(cursor, op, lanes);
    return Flow::kNext;
  }
  cursor.mark_set(op.results[0]);
  if (op.results[1] != kSinkSlot) cursor.mark_set(op.results[1]);
  op.compute(lanes);
  return Flow::kNext;
}

Flow move(Cursor& cursor, const Op& op) { return rebase(cursor, op, {}); }

Flow pack(Cursor& cursor, const Op& op) {
  const unsigned bits = 8 * op.bytes;
  for (const unsigned lane : EachLane(cursor.lanes)) {
    std::uint64_t value = 0;
    Undefined whole;
    for (unsigned i = 0; i < op.count; ++i) {
      const Undefined part = undefined_in(*cursor.frame, op.sources[i], lane, bits);
      value |= (cursor.source(op.sources[i])[lane] & low_bits(bits)) << i * bits;
      if (part.bits != 0) whole = {whole.bits | part.bits << i * bits, part.origin};
    }
    cursor.result(op.results[0])[lane] = value;
    set_undefined(*cursor.frame, op.results[0], lane, whole);
  }
  return Flow::kNext;
}

Flow unpack(Cursor& cursor, const Op& op) {
  const unsigned bits = 8 * op.bytes;
  for (const unsigned lane : EachLane(cursor.lanes)) {
    const std::uint64_t value = cursor.source(op.sources[0])[lane];
    const Undefined whole = undefined_in(*cursor.frame, op.sources[0], lane);
    for (unsigned i = 0; i < op.count; ++i) {
      cursor.result(op.results[i])[lane] = value >> i * bits & low_bits(bits);
      set_undefined(*cursor.frame, op.results[i], lane,
                    {whole.bits >> i * bits & low_bits(bits), whole.origin});
    }
  }
  return Flow::kNext;
}

Flow frame_address(Cursor& cursor, const Op& op) {
  const Address address = slot_address(cursor.frame->depth) + Address(op.offset);
  return rebase(cursor, op, {.kept = 0, .set = address});
}

Flow managed_address(Cursor& cursor, const Op& op) {
  const Address address = cursor.machine.memory.regions()[op.detail].start + Address(op.offset);
  return rebase(cursor, op, {.kept = 0, .set = address});
}

Flow to_generic(Cursor& cursor, const Op& op) {
  if (const auto how = rebase_to_generic(cursor.block(), op.space)) return rebase(cursor, op, *how);
  return map_lanes(cursor, op, [&](unsigned lane, Address address) {
    return generic_address(cursor.warp, lane, op.space, address);
  });
}

Flow from_generic(Cursor& cursor, const Op& op) {
  const bool is_narrow = op.space == ptx::Space::kShared || op.space == ptx::Space::kLocal;
  return rebase(cursor, op, {.kept = low_bits(is_narrow ? 32 : 64)});
}

Flow is_in_space(Cursor& cursor, const Op& op) {
  return map_lanes(cursor, op, [&](unsigned, Address address) -> std::uint64_t {
    const Region* region = cursor.machine.memory.find(address);
    // String literals are read-only here, but global on a GPU.
    const bool is_constant =
        region != nullptr && region->kind == RegionKind::kConstant && !region->name.empty();
    switch (window_of(address)) {
      case Window::kShared: return op.space == ptx::Space::kShared ? 1 : 0;
      case Window::kLocal: return op.space == ptx::Space::kLocal ? 1 : 0;
      case Window::kArguments: return op.space == ptx::Space::kParam ? 1 : 0;
      default: return op.space == (is_constant ? ptx::Space::kConst : ptx::Space::kGlobal) ? 1 : 0;
    }
  });
}

Flow active_mask(Cursor& cursor, const Op& op) {
  return map_lanes(cursor, op, [&](unsigned, Address) { return cursor.lanes; });
}

}  // namespace cdplab::sim::exec
