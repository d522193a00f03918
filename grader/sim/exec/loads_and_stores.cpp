/// @file
/// Operations that move values between registers and memory.

#include <array>
#include <cstring>
#include <type_traits>

#include "sim/exec/handlers.hpp"
#include "sim/exec/interpreter.hpp"
#include "sim/exec/places.hpp"
#include "sim/exec/undefined_choices.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim::exec {
namespace {

using AddressRoom = std::array<Address, kWarpSize>;
using Values = decltype(Access::values);
constexpr Values kNoValues{};

template <class Word>
Word read_word(const std::uint8_t* from) {
  Word word;
  std::memcpy(&word, from, sizeof word);
  return word;
}

template <class Word>
void write_word(std::uint8_t* to, std::uint64_t value) {
  const auto word = Word(value);
  std::memcpy(to, &word, sizeof word);
}

/// A whole warp gets a counted loop, which the compiler can unroll or vectorise.
template <class Visit>
[[gnu::always_inline]] inline void for_lanes(LaneMask lanes, const Visit& visit) {
  if (lanes == kAllLanes) {
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < kWarpSize; ++lane) visit(lane);
  } else {
    for (const unsigned lane : EachLane(lanes)) visit(lane);
  }
}

/// Calls @p visit with a value of the unsigned type that is @p bytes wide.
template <class Visit>
auto with_word(unsigned bytes, const Visit& visit) {
  if (bytes == 4) return visit(std::uint32_t{});
  if (bytes == 8) return visit(std::uint64_t{});
  if (bytes == 1) return visit(std::uint8_t{});
  return visit(std::uint16_t{});
}

/// Memory of which each lane has its own part: lane `i` is at `offset_of(i)` from the start.
template <class OffsetOf>
struct View : Place {
  OffsetOf offset_of;
};

template <class OffsetOf>
View<OffsetOf> view(const Place& start, OffsetOf offset_of) {
  return {start, offset_of};
}

template <class Word, class OffsetOf>
void read_elements(const Cursor& cursor, const Op& op, LaneMask lanes, const View<OffsetOf> from) {
  for (unsigned i = 0; i < op.count; ++i) {
    std::uint64_t* result = cursor.result(op.results[i]);
    const auto extend = [is_signed = op.is_signed](Word word) {
      return is_signed ? std::uint64_t(std::make_signed_t<Word>(word)) : std::uint64_t{word};
    };
    const auto word_at = [&](const std::uint8_t* start, unsigned lane) {
      return read_word<Word>(start + from.offset_of(lane) + i * sizeof(Word));
    };
    auto all_set = Word(kAllBits);
    if (from.written != nullptr)
      for_lanes(lanes, [&](unsigned lane) { all_set &= word_at(from.written, lane); });
    if (op.is_signed) {
      using Signed = std::make_signed_t<Word>;
      for_lanes(lanes, [&](unsigned lane) {
        result[lane] = std::uint64_t(std::int64_t{Signed(word_at(from.data, lane))});
      });
    } else {
      for_lanes(lanes, [&](unsigned lane) { result[lane] = word_at(from.data, lane); });
    }
    cursor.states[op.results[i]].set |= lanes;
    if (all_set == Word(kAllBits)) continue;
    for (const unsigned lane : EachLane(lanes)) {
      const auto unset = Word(~word_at(from.written, lane));
      if (unset == 0) continue;
      const Place place = from.after(from.offset_of(lane) + i * sizeof(Word));
      set_undefined(*cursor.frame, op.results[i], lane,
                    {extend(unset), origin_at(cursor, op, lane, place)});
    }
  }
}

/// @return Whether any value changed.
template <class Word, class OffsetOf>
bool write_elements(const Cursor& cursor, const Op& op, LaneMask lanes, const View<OffsetOf> to) {
  const LaneOrder order = to.region != nullptr ? cursor.warp.order : LaneOrder{};
  Word changed = 0;
  for (unsigned i = 0; i < op.count; ++i) {
    const std::uint64_t* values = cursor.source(op.sources[i]);
    const bool is_set = cursor.is_set(op.sources[i]);
    const auto write_value = [&](unsigned lane) {
      std::uint8_t* word = to.data + to.offset_of(lane) + i * sizeof(Word);
      changed |= Word(read_word<Word>(word) ^ values[lane]);
      write_word<Word>(word, values[lane]);
    };
    const auto write_state = [&](unsigned lane, std::uint64_t unset) {
      write_word<Word>(to.written + to.offset_of(lane) + i * sizeof(Word), ~unset);
    };
    order.is_ascending() ? for_lanes(lanes, write_value) : order.for_each(lanes, write_value);
    if (to.written != nullptr && is_set) {
      for_lanes(lanes, [&](unsigned lane) { write_state(lane, 0); });
    } else if (to.written != nullptr) {
      order.for_each(lanes, [&](unsigned lane) {
        write_state(lane, unset_bits(*cursor.frame, op.sources[i], lane));
      });
    }
    for (const unsigned lane : EachLane(is_set ? 0 : lanes)) {
      const Undefined stored = undefined_in(*cursor.frame, op.sources[i], lane, 8 * sizeof(Word));
      if (stored.bits == 0) continue;
      store_origin(cursor, op, lane, to.after(to.offset_of(lane) + i * sizeof(Word)),
                   stored.origin);
    }
  }
  return changed != 0;
}

template <class OffsetOf>
void read_from(const Cursor& cursor, const Op& op, LaneMask lanes, const View<OffsetOf>& from) {
  with_word(op.bytes, [&]<class Word>(Word) { read_elements<Word>(cursor, op, lanes, from); });
}

template <class OffsetOf>
bool write_to(const Cursor& cursor, const Op& op, LaneMask lanes, const View<OffsetOf>& to) {
  return with_word(op.bytes,
                   [&]<class Word>(Word) { return write_elements<Word>(cursor, op, lanes, to); });
}

auto frame_view(const Cursor& cursor, const Op& op) {
  Frame& frame = *cursor.frame;
  const std::size_t stride = frame.function->frame_bytes;
  return view(start_of(frame).after(op.offset), [stride](unsigned lane) { return lane * stride; });
}

auto place_view(const Place& place) {
  return view(place, [](unsigned) { return std::size_t{0}; });
}

auto region_view(Region& region, const Address* addresses) {
  return view(start_of(region),
              [addresses, start = region.start](unsigned lane) { return addresses[lane] - start; });
}

const Address* find_addresses(const Cursor& cursor, const Op& op, AddressRoom& room) {
  const Address* base = cursor.source(op.base);
  // As in nearly all unoptimised code, the register may hold them already.
  if (op.space == ptx::Space::kGeneric && op.offset == 0 && cursor.width == kWarpSize &&
      std::ranges::count(op.results, op.base) == 0) {
    return base;
  }
  const std::optional<alu::Rebase> common = rebase_to_generic(cursor.block(), op.space);
  alu::Rebase how = common.value_or(alu::Rebase{});
  how.offset = Address(op.offset);
  if (cursor.is_wide()) {
    alu::rebase_lanes(room.data(), base, how, kAllLanes);
  } else {
    cursor.rebase(room.data(), base, how);
  }
  for (const unsigned lane : EachLane(common ? 0 : cursor.lanes))
    room[lane] = generic_address(cursor.warp, lane, op.space, room[lane]);
  return room.data();
}

void require_address(const Cursor& cursor, const Op& op) {
  require_set(cursor, op, op.base, op.address_bits(), "as an address");
}

/// @pre The region holds the access of the lowest lane.
LaneMask lanes_inside(const Region& region, const Address* addresses, LaneMask lanes,
                      unsigned bytes) {
  if (is_one_lane(lanes)) return lanes;
  return lanes & alu::lanes_within(addresses, region.start, region.size - bytes, bytes);
}

Access access_of(const Cursor& cursor, const Op& op, Access::Sort sort, const Region& region,
                 LaneMask lanes, const Address* addresses, const Values& values) {
  return {.sort = sort,
          .strength = op.strength,
          .warp = &cursor.warp,
          .lanes = lanes,
          .region = &region,
          .addresses = addresses,
          .bytes = std::uint32_t{op.bytes} * op.count,
          .site = cursor.site(op),
          .element_bytes = op.bytes,
          .values = values};
}

void announce(const Machine& machine, const Access& access) {
  // Cooperative groups pass values through their own memory in ways that only NVIDIA may rely on.
  const std::uint32_t reserved = machine.code.reserved_shared_slot;
  if (reserved != 0 && access.strength.scope == Scope::kNone &&
      access.region->kind == RegionKind::kShared && access.region->id == reserved) {
    return;
  }
  machine.announce(&Observer::on_access, access);
}

/// After a strong read: lets others run if the lanes are only waiting for the value to change.
Flow after_poll(Cursor& cursor, const Op& op, const Address* addresses) {
  const Address polled = addresses[lowest_lane(cursor.lanes)];
  if (window_of(polled) == Window::kLocal) return Flow::kNext;
  if (!cursor.machine.progress.is_spin(cursor.warp, op, polled)) return Flow::kNext;
  cursor.strand().stood_back = true;
  return cursor.leave(Flow::kReselect);
}

Flow await_strong(Cursor& cursor, const Op& op, const Address* addresses) {
  const bool is_visible = op.strength.scope != Scope::kNone &&
                          window_of(addresses[lowest_lane(cursor.lanes)]) != Window::kLocal;
  return is_visible ? await_turn(cursor, Visible::kVolatile) : Flow::kNext;
}

/// Keeps track of what an atomic leaves undefined in memory. @return The same of what it found.
template <class Word>
Undefined follow_update(const Cursor& cursor, const Op& op, unsigned lane, Place place,
                        bool writes) {
  Undefined stored =
      undefined_in(*cursor.frame, op.sources[op.compares ? 1 : 0], lane, 8 * op.bytes);
  if (stored.bits != 0 && place.written == nullptr && place.region != nullptr) {
    place.region->expect_unset_bits();
    place = start_of(*place.region).after(place.index);
  }
  Undefined found{place.written == nullptr ? 0U : Word(~read_word<Word>(place.written))};
  if (found.bits != 0) found.origin = origin_at(cursor, op, lane, place);
  if (op.unset_rule == UnsetRule::kSpread) {
    // No program means to count up from nothing, so that is told at once.
    if (found.bits != 0 && (op.compares || place.origins->at(place.index) == kNeverWritten)) {
      report_undefined(cursor, op, lane, found.origin, "in an atomic operation");
      found = {};
    }
    if (found.bits != 0) stored = found;
    if (!writes) stored = {};
    if (stored.bits != 0 && !op.compares) stored = computed_from(cursor, op, lane, stored.origin);
  } else if (op.unset_rule != UnsetRule::kMove) {
    // Bits may be set up one at a time, as the barriers of cooperative groups are.
    const Word decisive = op.unset_rule == UnsetRule::kOr ? Word(kAllBits) : 0;
    const auto operand = Word(cursor.source(op.sources[0])[lane]);
    const std::uint64_t bits = (found.bits & (stored.bits | (operand ^ decisive))) |
                               (stored.bits & (read_word<Word>(place.data) ^ decisive));
    const OriginId origin = stored.bits != 0 ? stored.origin : found.origin;
    stored =
        bits == 0 ? Undefined{} : Undefined{bits, computed_from(cursor, op, lane, origin).origin};
  }
  if (place.written != nullptr) write_word<Word>(place.written, ~stored.bits);
  if (stored.bits != 0) store_origin(cursor, op, lane, place, stored.origin);
  return found;
}

template <class Word>
void update_lane(Cursor& cursor, const Op& op, unsigned lane, const Address* addresses) {
  const Place place = locate(cursor, op, lane, addresses[lane], op.bytes, true);
  std::uint64_t& result = cursor.result(op.results[0])[lane];
  if (place.data == nullptr) {
    result = 0;
    return set_undefined(*cursor.frame, op.results[0], lane, {});
  }
  const Word old = read_word<Word>(place.data);
  const std::uint64_t operand = cursor.source(op.sources[0])[lane];
  std::array<std::uint64_t, kWarpSize> updated;
  updated[lane] = op.update({old, operand, cursor.source(op.sources[1])[lane],
                             window_of(addresses[lane]) == Window::kShared});
  const bool writes = !op.compares || old == Word(operand);
  if (place.region != nullptr) {
    const Access access =
        access_of(cursor, op, writes ? Access::Sort::kUpdate : Access::Sort::kRead, *place.region,
                  lane_bit(lane), addresses, {updated.data()});
    announce(cursor.machine, access);
  }
  const Undefined found = follow_update<Word>(cursor, op, lane, place, writes);
  write_word<Word>(place.data, updated[lane]);
  if (Word(updated[lane]) != old) cursor.machine.progress.note_change();
  result = old;
  set_undefined(*cursor.frame, op.results[0], lane, found);
}

}  // namespace

Flow load(Cursor& cursor, const Op& op) {
  alignas(64) AddressRoom room;
  const Address* addresses = find_addresses(cursor, op, room);
  if (const Flow flow = await_strong(cursor, op, addresses); flow != Flow::kNext) return flow;
  const UndefinedLanes doubt =
      cursor.is_set(op.base) ? UndefinedLanes{} : doubt_about_addresses(cursor, op, addresses);
  const unsigned bytes = op.bytes * op.count;
  for (LaneMask left = cursor.lanes, group = 0; left != 0; left &= ~group) {
    const unsigned lane = lowest_lane(left);
    const Place place = locate(cursor, op, lane, addresses[lane], bytes, false);
    if (place.region == nullptr) {
      std::array<std::uint8_t, kMaxAccessBytes> zeros{};
      group = lane_bit(lane);
      read_from(cursor, op, group, place_view(place.data != nullptr ? place : Place{zeros.data()}));
      continue;
    }
    group = lanes_inside(*place.region, addresses, left, bytes);
    if (place.region->kind != RegionKind::kConstant) {
      announce(cursor.machine, access_of(cursor, op, Access::Sort::kRead, *place.region, group,
                                         addresses, kNoValues));
    }
    read_from(cursor, op, group, region_view(*place.region, addresses));
  }
  if (doubt.lanes != 0) spoil_results(cursor, op, doubt);
  return op.strength.scope == Scope::kNone ? Flow::kNext : after_poll(cursor, op, addresses);
}

Flow store(Cursor& cursor, const Op& op) {
  require_address(cursor, op);
  alignas(64) AddressRoom room;
  const Address* addresses = find_addresses(cursor, op, room);
  if (const Flow flow = await_strong(cursor, op, addresses); flow != Flow::kNext) return flow;
  const unsigned bytes = op.bytes * op.count;
  Values values{};
  bool is_set = true;
  for (unsigned i = 0; i < op.count; ++i) {
    values[i] = cursor.source(op.sources[i]);
    is_set = is_set && cursor.is_set(op.sources[i]);
  }
  for (LaneMask left = cursor.lanes, group = 0; left != 0; left &= ~group) {
    const unsigned lane = lowest_lane(left);
    const Place place = locate(cursor, op, lane, addresses[lane], bytes, true);
    if (place.region == nullptr) {
      group = lane_bit(lane);
      if (place.data != nullptr) write_to(cursor, op, group, place_view(place));
      continue;
    }
    group = lanes_inside(*place.region, addresses, left, bytes);
    announce(cursor.machine,
             access_of(cursor, op, Access::Sort::kWrite, *place.region, group, addresses, values));
    if (!is_set) place.region->expect_unset_bits();
    if (write_to(cursor, op, group, region_view(*place.region, addresses))) {
      cursor.machine.progress.note_change();
    }
  }
  return Flow::kNext;
}

Flow load_frame(Cursor& cursor, const Op& op) {
  read_from(cursor, op, cursor.lanes, frame_view(cursor, op));
  return Flow::kNext;
}

Flow store_frame(Cursor& cursor, const Op& op) {
  write_to(cursor, op, cursor.lanes, frame_view(cursor, op));
  return Flow::kNext;
}

Flow load_argument(Cursor& cursor, const Op& op) {
  read_from(cursor, op, cursor.lanes, place_view(arguments_of(cursor.task()).after(op.offset)));
  return Flow::kNext;
}

Flow atomic(Cursor& cursor, const Op& op) {
  if (const Flow flow = await_turn(cursor, Visible::kAtomic); flow != Flow::kNext) return flow;
  alignas(64) AddressRoom room;
  const Address* addresses = find_addresses(cursor, op, room);
  require_address(cursor, op);
  if (op.compares) require_set(cursor, op, op.sources[0], 8 * op.bytes, "in an atomic operation");
  with_word(op.bytes, [&]<class Word>(Word) {
    cursor.warp.order.for_each(
        cursor.lanes, [&](unsigned lane) { update_lane<Word>(cursor, op, lane, addresses); });
  });
  return after_poll(cursor, op, addresses);
}

Flow probe(Cursor& cursor, const Op& op) {
  alignas(64) AddressRoom room;
  cursor.machine.notify(&Observer::on_probe,
                        Probe{op.detail, &cursor.warp, cursor.lanes, cursor.site(op),
                              op.count != 0 ? find_addresses(cursor, op, room) : nullptr});
  return Flow::kNext;
}

Flow fence(Cursor& cursor, const Op& op) {
  cursor.machine.announce(&Observer::on_fence, cursor.warp, cursor.lanes, op.strength.scope);
  return Flow::kNext;
}

}  // namespace cdplab::sim::exec
