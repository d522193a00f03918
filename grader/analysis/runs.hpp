/// @file
/// Cuts a warp's access into records.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "analysis/shadow.hpp"

namespace cdplab::analysis {

/// Gives @p record the longest run of the lowest of @p lanes that lie evenly spaced in one line.
/// @return That line.
inline std::size_t take_run(const sim::Access& access, sim::LaneMask lanes, Record& record) {
  const unsigned first = sim::lowest_lane(lanes);
  const std::size_t line = access.offset(first) / kLineBytes;
  const auto start = int(access.offset(first) % kLineBytes);
  const ByteMask element = sim::low_bits(access.bytes);
  record.lanes = sim::lane_bit(first);
  record.bytes = element << start;
  record.last_lane = std::uint8_t(first);
  int stride = 0;
  for (const unsigned lane : sim::EachLane(lanes & ~record.lanes)) {
    const std::size_t offset = access.offset(lane) - line * kLineBytes;
    if (offset >= kLineBytes) break;
    const int apart = int(lane - first);
    if (sim::is_one_lane(record.lanes))
      stride = apart == 1 ? int(offset) - start : (int(offset) - start) / apart;
    // Lanes that write the same bytes race with each other, so they need a record each.
    if (int(offset) != start + stride * apart || (stride == 0 && record.writes_data())) break;
    record.lanes |= sim::lane_bit(lane);
    record.bytes |= element << offset;
  }
  record.stride = std::int8_t(sim::is_one_lane(record.lanes) ? 0 : stride);
  record.origin = std::int16_t(start - int(first) * record.stride);
  return line;
}

/// Whether the lanes of an access by a whole warp lie side by side.
inline bool is_dense(const sim::Access& access) {
  sim::Address gaps = 0;
  for (unsigned lane = 1; lane < sim::kWarpSize; ++lane) {
    gaps |= (access.addresses[lane] - access.addresses[lane - 1]) ^ access.bytes;
  }
  return gaps == 0 && access.offset(0) % access.bytes == 0;
}

/// Whether each lane's address is above that of the lane before it.
inline bool are_apart(const sim::Access& access) {
  sim::Address last = 0;
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    if (std::exchange(last, access.addresses[lane]) >= access.addresses[lane]) return false;
  }
  return true;
}

/// What take_run() gives for a dense access, without looking at each lane.
inline std::size_t take_dense_run(const sim::Access& access, sim::LaneMask lanes, Record& record) {
  const unsigned first = sim::lowest_lane(lanes);
  const auto start = unsigned(access.offset(first) % kLineBytes);
  const unsigned count =
      std::min((kLineBytes - start) >> std::countr_zero(access.bytes), sim::kWarpSize - first);
  record.lanes = sim::LaneMask(sim::low_bits(count) << first);
  record.bytes = sim::low_bits(count * access.bytes) << start;
  record.last_lane = std::uint8_t(first);
  record.stride = std::int8_t(count == 1 ? 0 : access.bytes);
  record.origin = std::int16_t(int(start) - int(first) * record.stride);
  return access.offset(first) / kLineBytes;
}

}  // namespace cdplab::analysis
