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
  Undefined undefined;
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
      offers[lane] = {&frame, &op, LaneMask(value_in(code, frame, op.base, lane)) | lane_bit(lane),
                      value_in(code, frame, op.sources[0], lane) & bits,
                      undefined_in(frame, op.sources[0], lane, op.source_bits[0])};
    }
  }
  return waiting;
}

/// Reductions commonly fetch from an absent lane and discard it, so that is no mistake in itself.
Offer absent_offer(Machine& machine, Site site, Thread thread) {
  const Origin origin{.sort = Origin::Sort::kAbsentLane, .site = site, .thread = thread.id()};
  return {.undefined = {kAllBits, machine.origins.add(origin)}};
}

void shuffle(Machine& machine, const Warp& warp, const Offers& offers, LaneMask group,
             unsigned lane) {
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
  const Offer given = has_lane(group, source)
                          ? offers[source]
                          : absent_offer(machine, frame.site_of(op), thread_of(warp, lane));
  assign(frame, op.results[0], lane, given.value);
  set_undefined(frame, op.results[0], lane, given.undefined);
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

/// What is undefined in the result of a vote, match or reduction.
Undefined doubt_about_vote(Machine& machine, const Warp& warp, const Offers& offers,
                           LaneMask group) {
  LaneMask doubted = 0;
  for (const unsigned lane : EachLane(group))
    doubted |= LaneMask{offers[lane].undefined.bits != 0} << lane;
  if (doubted == 0) return {};
  const unsigned lane = lowest_lane(doubted);
  const Offer& offer = offers[lane];
  const auto exchange = Exchange(offer.op->detail);
  const bool is_decided =
      (exchange == Exchange::kVoteAny && lanes_offering(offers, group & ~doubted, 1) != 0) ||
      (exchange == Exchange::kVoteAll && lanes_offering(offers, group & ~doubted, 0) != 0);
  if (is_decided) return {};
  return {exchange == Exchange::kBallot ? doubted : kAllBits,
          machine.origins.computed(offer.undefined.origin, offer.frame->site_of(*offer.op),
                                   thread_of(warp, lane).id())};
}

/// @param first The offer of the group's lowest lane.
void carry_out(Machine& machine, const Warp& warp, const Offer& first, const Offers& offers,
               LaneMask group) {
  const auto exchange = Exchange(first.op->detail);
  if (exchange == Exchange::kSync) {
    const auto exited = LaneMask(first.members & ~warp.live & low_bits(warp.width));
    return machine.announce(&Observer::on_warp_sync, warp, group | exited);
  }
  if (exchange < Exchange::kVoteAll) {
    for (const unsigned lane : EachLane(group)) shuffle(machine, warp, offers, group, lane);
    return;
  }
  const Undefined undefined = doubt_about_vote(machine, warp, offers, group);
  const std::uint64_t total = exchange == Exchange::kReduce ? reduce(first, offers, group) : 0;
  const LaneMask ayes = lanes_offering(offers, group, 1);
  const bool all_agree = lanes_offering(offers, group, first.value) == group;
  for (const unsigned lane : EachLane(group)) {
    const auto give = [&](unsigned result, std::uint64_t value) {
      assign(*offers[lane].frame, offers[lane].op->results[result], lane, value);
      set_undefined(*offers[lane].frame, offers[lane].op->results[result], lane, undefined);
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
      default: break;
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
  const Frame& frame = *cursor.frame;
  if (frame.call != nullptr && frame.caller->function->calls[frame.call->detail].waits_for_nobody) {
    cursor.machine.report(cursor.fault(Problem::kEmptyWarpSync, op, lowest_lane(cursor.lanes)));
    return Flow::kNext;
  }
  require_set(cursor, op, op.base, kWarpSize, "as a mask of lanes");
  require_set(cursor, op, op.sources[1], kWarpSize, "as a lane number");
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
