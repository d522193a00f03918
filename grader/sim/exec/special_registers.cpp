/// @file
/// The read-only registers that tell a thread who and where it is.

#include <algorithm>
#include <array>

#include "model/h100.hpp"
#include "sim/exec/cursor.hpp"
#include "sim/exec/handlers.hpp"
#include "sim/runtime/graphs.hpp"

namespace cdplab::sim::exec {
namespace {

using h100::kMultiprocessors;

struct SpecialRegister {
  std::string_view name;
  std::uint64_t (*read)(const Cursor&, unsigned lane);
  bool varies_by_lane = false;
};

using Axis = std::uint32_t Dim3::*;

template <Axis kAxis>
std::uint64_t thread_index(const Cursor& cursor, unsigned lane) {
  const Dim3& shape = cursor.task().launch().block;
  const std::uint32_t index = cursor.thread(lane).index;
  if (index < shape.x) return kAxis == &Dim3::x ? index : 0;
  return shape.coordinates(index).*kAxis;
}

template <Axis kAxis>
std::uint64_t block_index(const Cursor& cursor, unsigned /*lane*/) {
  return cursor.task().launch().grid.coordinates(cursor.block().index).*kAxis;
}

template <Dim3 KernelLaunch::*kShape, Axis kAxis>
std::uint64_t extent(const Cursor& cursor, unsigned /*lane*/) {
  return cursor.task().launch().*kShape.*kAxis;
}

/// It jumps ahead at each reading, so that a loop that only waits for time ends soon.
std::uint64_t read_clock(const Cursor& cursor, unsigned /*lane*/) {
  constexpr std::uint64_t kCyclesInReading = 2000;
  return cursor.machine.clock + kCyclesInReading * ++cursor.machine.clock_reads;
}

template <std::uint64_t kValue>
std::uint64_t constant(const Cursor& /*cursor*/, unsigned /*lane*/) {
  return kValue;
}

using Value = std::uint64_t;

constexpr auto kSpecialRegisters = std::to_array<SpecialRegister>({
    {"%tid.x", thread_index<&Dim3::x>, true},
    {"%tid.y", thread_index<&Dim3::y>, true},
    {"%tid.z", thread_index<&Dim3::z>, true},
    {"%ctaid.x", block_index<&Dim3::x>},
    {"%ctaid.y", block_index<&Dim3::y>},
    {"%ctaid.z", block_index<&Dim3::z>},
    {"%ntid.x", extent<&KernelLaunch::block, &Dim3::x>},
    {"%ntid.y", extent<&KernelLaunch::block, &Dim3::y>},
    {"%ntid.z", extent<&KernelLaunch::block, &Dim3::z>},
    {"%nctaid.x", extent<&KernelLaunch::grid, &Dim3::x>},
    {"%nctaid.y", extent<&KernelLaunch::grid, &Dim3::y>},
    {"%nctaid.z", extent<&KernelLaunch::grid, &Dim3::z>},
    {"WARP_SZ", constant<kWarpSize>},
    {"%nwarpid", constant<64>},
    {"%nsmid", constant<kMultiprocessors>},
    {"%clock", read_clock},
    {"%clock64", read_clock},
    {"%globaltimer", read_clock},
    {"%laneid", [](const Cursor&, unsigned lane) -> Value { return lane; }, true},
    {"%lanemask_eq", [](const Cursor&, unsigned lane) -> Value { return lane_bit(lane); }, true},
    {"%lanemask_lt", [](const Cursor&, unsigned lane) -> Value { return low_bits(lane); }, true},
    {"%lanemask_le", [](const Cursor&, unsigned lane) -> Value { return low_bits(lane + 1); },
     true},
    {"%lanemask_ge", [](const Cursor&, unsigned lane) -> Value { return ~low_bits(lane); }, true},
    {"%lanemask_gt", [](const Cursor&, unsigned lane) -> Value { return ~low_bits(lane + 1); },
     true},
    {"%warpid", [](const Cursor& at, unsigned) -> Value { return at.warp.index; }},
    {"%smid",
     [](const Cursor& at, unsigned) -> Value { return at.block().serial % kMultiprocessors; }},
    {"%gridid", [](const Cursor& at, unsigned) -> Value { return at.task().id; }},
    {"%dynamic_smem_size",
     [](const Cursor& at, unsigned) -> Value { return at.task().launch().shared_bytes; }},
    {"%envreg1", [](const Cursor& at, unsigned) -> Value { return at.task().workspace >> 32; }},
    {"%envreg2",
     [](const Cursor& at, unsigned) -> Value { return std::uint32_t(at.task().workspace); }},
    {"%current_graph_exec",
     [](const Cursor& at, unsigned) -> Value { return current_graph(at.task()); }},
});

}  // namespace

std::optional<std::uint32_t> special_register(std::string_view name) {
  const auto* found = std::ranges::find(kSpecialRegisters, name, &SpecialRegister::name);
  if (found == kSpecialRegisters.end()) return std::nullopt;
  return std::uint32_t(found - kSpecialRegisters.begin());
}

bool reads_clock(const Op& op) {
  return op.run == read_special && kSpecialRegisters[op.detail].read == read_clock;
}

Flow read_special(Cursor& cursor, const Op& op) {
  const SpecialRegister& special = kSpecialRegisters[op.detail];
  std::uint64_t* result = cursor.result(op.results[0]);
  const std::uint64_t common = special.varies_by_lane ? 0 : special.read(cursor, 0);
  for (const unsigned lane : EachLane(cursor.lanes)) {
    result[lane] = special.varies_by_lane ? special.read(cursor, lane) : common;
  }
  cursor.mark_set(op.results[0]);
  return Flow::kNext;
}

}  // namespace cdplab::sim::exec
