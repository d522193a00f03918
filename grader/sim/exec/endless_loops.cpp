#include "sim/exec/endless_loops.hpp"

#include <algorithm>
#include <bit>

namespace cdplab::sim {
namespace {

std::uint64_t hash_registers(const Frame& frame, unsigned lane, RegisterRole least) {
  constexpr std::uint64_t kOddMultiplier = 0x9e37'79b9'7f4a'7c15;
  const std::vector<RegisterRole>& roles = frame.function->roles;
  std::uint64_t hash = 0;
  for (std::size_t slot = kFirstFreeSlot; slot < roles.size(); ++slot) {
    if (roles[slot] < least) continue;
    hash = std::rotl((hash ^ frame.values[slot * frame.width + lane]) * kOddMultiplier, 29);
  }
  return hash;
}

}  // namespace

/// Brent's search for a cycle: a lap is kept at each power of two, and compared with some that
/// follow.
void look_for_repeat(const Cursor& cursor, const Op& op) {
  constexpr std::uint64_t kLongestCycle = 4096;
  Frame& frame = *cursor.frame;
  Machine& machine = cursor.machine;
  const std::uint64_t kept_at = std::bit_floor(frame.laps);
  if (frame.laps - kept_at > std::min(kept_at / 4, kLongestCycle)) return;
  Lap& kept = frame.kept_lap;
  if (frame.laps == kept_at) {
    const unsigned lane = lowest_lane(cursor.lanes);
    kept = {&op, lane, hash_registers(frame, lane, RegisterRole::kDeciding),
            hash_registers(frame, lane, RegisterRole::kInert), machine.progress.changes()};
    return;
  }
  if (kept.op != &op || !has_lane(cursor.lanes, kept.lane) || machine.code.exits_in_calls) return;
  machine.budget.spend(frame.function->roles.size());
  if (kept.deciding != hash_registers(frame, kept.lane, RegisterRole::kDeciding)) return;
  const bool is_idle = kept.changes == machine.progress.changes() &&
                       kept.all == hash_registers(frame, kept.lane, RegisterRole::kInert);
  machine.stop(
      cursor.fault(is_idle ? Problem::kLoopsForever : Problem::kEndlessLoop, op, kept.lane),
      kErrorLaunchTimeout);
}

}  // namespace cdplab::sim
