/// @file
/// Shuffles, votes, matches and `__syncwarp()`: the operations for which lanes of a warp meet.

#include <algorithm>
#include <array>

#include "sim/exec/handlers.hpp"
#include "sim/exec/rendezvous.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim {
namespace {

using exec::Exchange;

/// What a waiting lane has brought. Lanes may meet from different calls, even different lines.
struct Offer {
  Frame* frame;
  const Op* op;
  LaneMask members;
  std::uint64_t value;
  std::uint64_t unset;
  RegisterState origin;
};

using Offers = std::array<Offer, kWarpSize>;

LaneMask collect_offers(const Code& code, const Warp& warp, Offers& offers) {
  LaneMask waiting = 0;
  for (const Strand& strand : warp.strands) {
    if (strand.state != Strand::State::kAtWarpSync) continue;
    waiting |= strand.lanes;
    const Op& op = strand.waiting_at();
    Frame& frame = *strand.frame;
    const std::uint64_t bits = low_bits(op.source_bits[0]);
    for (const unsigned lane : EachLane(strand.lanes)) {
      offers[lane] = {&frame,
                      &op,
                      LaneMask(value_in(code, frame, op.base, lane)) | lane_bit(lane),
                      value_in(code, frame, op.sources[0], lane) & bits,
                      unset_bits(frame, op.sources[0], lane) & bits,
                      frame.states[std::max(op.sources[0], kLiteralState)]};
    }
  }
  return waiting;
}

/// An absent lane gives an undefined value, which reductions commonly fetch and then discard. So it
/// is no mistake in itself, but it differs between schedules, and a result that relies on it does
/// too. The junk is large, as a float and as an integer.
Offer absent_offer(Machine& machine, Site site) {
  constexpr std::uint64_t kJunk = 0x5a5a'5a5a;
  if (!machine.schedule.reversed) return {};
  if (machine.junk_shuffle == 0) machine.junk_shuffle = site;
  return {.value = kJunk};
}

void shuffle(Machine& machine, const Offers& offers, LaneMask group, unsigned lane) {
  const Code& code = machine.code;
  const Op& op = *offers[lane].op;
  Frame& frame = *offers[lane].frame;
  const auto own = int(lane);
  const auto distance = int(value_in(code, frame, op.sources[1], lane) % kWarpSize);
  const std::uint64_t shape = value_in(code, frame, op.sources[2], lane);
  const auto segment = int((shape >> 8) % kWarpSize);
  const int bound = (own & segment) | (int(shape % kWarpSize) & ~segment);
  int from = (own & segment) | (distance & ~segment);
  switch (Exchange(op.detail)) {
    case Exchange::kShuffleUp: from = own - distance; break;
    case Exchange::kShuffleDown: from = own + distance; break;
    case Exchange::kShuffleButterfly: from = own ^ distance; break;
    default: break;
  }
  const bool is_in_range =
      Exchange(op.detail) == Exchange::kShuffleUp ? from >= bound : from <= bound;
  const unsigned source = is_in_range ? unsigned(from) : lane;
  const Offer given =
      has_lane(group, source) ? offers[source] : absent_offer(machine, frame.site_of(op));
  assign(frame, op.results[0], lane, given.value);
  set_unset_bits(frame, op.results[0], lane, given.unset, given.origin);
  assign(frame, op.results[1], lane, is_in_range ? 1 : 0);
}

LaneMask lanes_offering(const Offers& offers, LaneMask group, std::uint64_t value) {
  LaneMask lanes = 0;
  for (const unsigned lane : EachLane(group))
    lanes |= LaneMask{offers[lane].value == value} << lane;
  return lanes;
}

std::uint64_t reduce(const Offer& first, const Offers& offers, LaneMask group) {
  std::uint64_t total = first.value;
  for (const unsigned lane : EachLane(group & (group - 1))) {
    total = first.op->update({total, offers[lane].value});
  }
  return total;
}

/// @param first The offer of the group's lowest lane.
void carry_out(Machine& machine, const Warp& warp, const Offer& first, const Offers& offers,
               LaneMask group) {
  const auto exchange = Exchange(first.op->detail);
  if (exchange == Exchange::kSync) {
    const auto exited = LaneMask(first.members & ~warp.live & low_bits(warp.width));
    return machine.announce(&Observer::on_warp_sync, warp, group | exited);
  }
  const std::uint64_t total = exchange == Exchange::kReduce ? reduce(first, offers, group) : 0;
  const LaneMask ayes = lanes_offering(offers, group, 1);
  const bool all_agree = lanes_offering(offers, group, first.value) == group;
  for (const unsigned lane : EachLane(group)) {
    const auto give = [&](unsigned result, std::uint64_t value) {
      assign(*offers[lane].frame, offers[lane].op->results[result], lane, value);
    };
    switch (exchange) {
      case Exchange::kVoteAll: give(0, ayes == group ? 1 : 0); break;
      case Exchange::kVoteAny: give(0, ayes != 0 ? 1 : 0); break;
      case Exchange::kVoteUniform: give(0, all_agree ? 1 : 0); break;
      case Exchange::kReduce: give(0, total); break;
      case Exchange::kBallot: give(0, ayes); break;
      case Exchange::kMatchAny: give(0, lanes_offering(offers, group, offers[lane].value)); break;
      case Exchange::kMatchAll:
        give(0, all_agree ? group : 0);
        give(1, all_agree ? 1 : 0);
        break;
      default: shuffle(machine, offers, group, lane);
    }
  }
}

void release(Warp& warp, LaneMask lanes) {
  for (std::size_t i = warp.strands.size(); i-- > 0;) {
    Strand& strand = warp.strands[i];
    if ((strand.lanes & lanes) == 0) continue;
    Strand staying = strand;
    staying.lanes &= ~lanes;
    strand.lanes &= lanes;
    strand.state = Strand::State::kRunnable;
    if (staying.lanes != 0) warp.strands.push_back(staying);
  }
  warp.is_parted = false;
}

}  // namespace

void complete_exchanges(Machine& machine, Warp& warp) {
  const auto waits = [](const Strand& strand) {
    return strand.state == Strand::State::kAtWarpSync;
  };
  if (std::ranges::none_of(warp.strands, waits)) return;
  Offers offers;
  const LaneMask waiting = collect_offers(machine.code, warp, offers);
  LaneMask done = 0;
  for (LaneMask left = waiting; left != 0;) {
    const Offer& first = offers[lowest_lane(left)];
    const LaneMask group = first.members & warp.live;
    LaneMask present = 0;
    for (const unsigned lane : EachLane(group & waiting)) {
      const Offer& offer = offers[lane];
      const bool agrees =
          (offer.members & warp.live) == group && offer.op->detail == first.op->detail;
      present |= LaneMask{agrees} << lane;
    }
    left &= ~present;
    if (present != group) continue;
    carry_out(machine, warp, first, offers, group);
    done |= group;
  }
  if (done != 0) release(warp, done);
}

Flow exec::exchange(Cursor& cursor, const Op& op) {
  require_set(cursor, op, op.base, kWarpSize, "as a mask of lanes");
  require_set(cursor, op, op.sources[1], kWarpSize, "as a lane number");
  if (Exchange(op.detail) >= Exchange::kVoteAll) {
    require_set(cursor, op, op.sources[0], op.source_bits[0], "in a warp function");
  }
  const std::uint64_t* members = cursor.source(op.base);
  for (const unsigned lane : EachLane(cursor.lanes)) {
    if (!has_lane(LaneMask(members[lane]), lane)) {
      cursor.machine.report(cursor.fault(Problem::kNotInOwnMask, op, lane));
    }
  }
  cursor.strand().state = Strand::State::kAtWarpSync;
  cursor.leave(Flow::kReselect);
  complete_exchanges(cursor.machine, cursor.warp);
  return Flow::kReselect;
}

}  // namespace cdplab::sim
