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

using Axis = std::uint32_t Dim3::*;

struct SpecialRegister {
  std::string_view name;
  std::uint64_t (*read)(const Cursor&, unsigned lane) = nullptr;
  bool varies_by_lane = false;
  Axis thread_axis = nullptr;  ///< In place of `read`.
};

/// Counts on from the first lane, since dividing for each would take most of a short kernel's time.
void read_thread_index(const Cursor& cursor, Axis axis, std::uint64_t* result) {
  const Dim3 shape = cursor.task().launch().block;
  Dim3 at = shape.coordinates(cursor.thread(0).index);
  for (unsigned lane = 0; lane < cursor.width;) {
    const unsigned row_end = std::min(cursor.width, lane + shape.x - at.x);
    const unsigned step = axis == &Dim3::x ? 1 : 0;
    for (std::uint64_t value = at.*axis; lane < row_end; ++lane, value += step) {
      if (has_lane(cursor.lanes, lane)) result[lane] = value;
    }
    at = at.y + 1 < shape.y ? Dim3{0, at.y + 1, at.z} : Dim3{0, 0, at.z + 1};
  }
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
    {.name = "%tid.x", .thread_axis = &Dim3::x},
    {.name = "%tid.y", .thread_axis = &Dim3::y},
    {.name = "%tid.z", .thread_axis = &Dim3::z},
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
  if (special.thread_axis != nullptr) {
    read_thread_index(cursor, special.thread_axis, result);
  } else if (special.varies_by_lane) {
    for (const unsigned lane : EachLane(cursor.lanes)) result[lane] = special.read(cursor, lane);
  } else {
    cursor.rebase(result, result, {.kept = 0, .set = special.read(cursor, 0)});
  }
  cursor.mark_set(op.results[0]);
  return Flow::kNext;
}

}  // namespace cdplab::sim::exec
