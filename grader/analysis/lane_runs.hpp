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

/// Whether each lane's address is above that of the lane before it.
inline bool are_apart(const sim::Access& access) {
  sim::Address last = 0;
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    if (std::exchange(last, access.addresses[lane]) >= access.addresses[lane]) return false;
  }
  return true;
}

/// A whole warp's access, as one row of evenly spaced lanes or, in a block 16 wide, as two.
struct Rows {
  unsigned width = 0;          ///< 0 if it is neither, or if lanes share a line but leave gaps.
  sim::Address stride = 0;     ///< 0, the size of an element, or at least a line.
  sim::LaneMask repeated = 0;  ///< The second row, if it has the addresses of the first.
};

inline Rows rows_of(const sim::Access& access) {
  constexpr unsigned kHalf = sim::kWarpSize / 2;
  const sim::Address* at = access.addresses;
  const sim::Address stride = at[1] - at[0];
  const bool is_simple = stride == 0 || stride == access.bytes ||
                         (stride >= kLineBytes && stride <= access.region->size);
  if (!is_simple || (access.offset(0) & (access.bytes - 1)) != 0) return {};
  sim::Address gaps = 0;
  sim::Address ahead = 0;
  for (unsigned lane = 0; lane < kHalf; ++lane, ahead += stride)
    gaps |= (at[lane] ^ (at[0] + ahead)) | (at[kHalf + lane] ^ (at[kHalf] + ahead));
  if (gaps != 0) return {};
  if (at[kHalf] == at[0] + ahead) return {sim::kWarpSize, stride};
  return {kHalf, stride, at[kHalf] == at[0] ? sim::kAllLanes << kHalf : 0};
}

/// As take_run(), within one row, without looking at each lane.
inline std::size_t take_run_of_row(const sim::Access& access, Rows rows, sim::LaneMask lanes,
                                   Record& record) {
  const unsigned first = sim::lowest_lane(lanes);
  const auto start = unsigned(access.offset(first) % kLineBytes);
  const unsigned left_in_row = rows.width - (first & (rows.width - 1));
  const bool is_dense = rows.stride == access.bytes;
  unsigned count = rows.stride == 0 && !record.writes_data() ? left_in_row : 1;
  if (is_dense)
    count = std::min((kLineBytes - start) >> std::countr_zero(access.bytes), left_in_row);
  record.lanes = sim::LaneMask(sim::low_bits(count) << first);
  record.bytes = sim::low_bits((is_dense ? count : 1) * access.bytes) << start;
  record.last_lane = std::uint8_t(first);
  record.stride = std::int8_t(is_dense && count > 1 ? access.bytes : 0);
  record.origin = std::int16_t(int(start) - int(first) * record.stride);
  return access.offset(first) / kLineBytes;
}

}  // namespace cdplab::analysis
