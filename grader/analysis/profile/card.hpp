/// @file
/// What things cost on one card, as `cards/measure.cu` measures it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace cdplab::analysis {

/// The part of a multiprocessor that carries out an instruction.
enum class Unit : std::uint8_t {
  kFloat,  ///< Also whatever can go to more than one unit, such as an integer addition.
  kLogic,
  kMultiply,
  kDouble,
  kSpecial,  ///< Approximate functions, and conversions.
  kDivideFloat,
  kDivideDouble,
  kDivideInteger,
  kShuffle,
  kBarrier,
};
inline constexpr std::size_t kUnits = 10;

struct UnitCost {
  double latency = 0;  ///< Cycles until the result can be used.
  double cycles = 0;   ///< Of a busy multiprocessor, for each instruction of a warp.
};

/// Names without a unit are in cycles. The microbenchmark of each says what it means.
struct CardCosts {
  std::string name;
  double multiprocessors = 0;
  double cycles_per_us = 0;
  double resident_warps = 0;
  double resident_blocks = 0;
  double resident_shared_bytes = 0;

  std::array<UnitCost, kUnits> units{};
  double branch_latency = 0;
  double condition_latency = 0;
  double call_latency = 0;
  double fence_latency = 0;

  double shared_latency = 0;
  double l1_latency = 0;
  double l2_latency = 0;
  double far_l2_latency = 0;
  double l2_packet_ns = 0;
  double far_line_ns = 0;
  double l2_bytes = 0;
  double dram_bytes_per_ns = 0;
  double atomic_ns = 0;
  double float_atomic_ns = 0;
  double block_ns = 0;

  double first_kernel_us = 0;
  double next_kernel_us = 0;
  double launch_call_us = 0;
  double launch_in_block_us = 0;
  double child_start_us = 0;
  double tree_end_us = 0;
  double stream_gap_us = 0;
  double long_stream_gap_us = 0;
  double dispatch_us = 0;
  double long_dispatch_us = 0;
  double long_stream_dispatch_us = 0;
  double concurrent_grids = 0;
  double stream_call_us = 0;
  double event_call_us = 0;
  double heap_call_us = 0;
  double heap_serial_us = 0;
  double print_call_us = 0;

  [[nodiscard]] const UnitCost& of(Unit unit) const { return units[std::size_t(unit)]; }
};

/// @param file What an error calls the text.
/// @throws InputError if it is not what `cards/record.sh` prints.
[[nodiscard]] CardCosts parse_card(std::string_view text, const std::string& file);

/// The card of `cards/h100.json`, which is built in.
[[nodiscard]] const CardCosts& h100_costs();

}  // namespace cdplab::analysis
