/// @file
/// Optimised PTX with a probe before each stretch of instructions, and what each stretch costs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/profile/card.hpp"
#include "analysis/profile/instruction_cost.hpp"
#include "ptx/module.hpp"
#include "sim/program.hpp"

namespace cdplab::analysis {

/// A register's place in a warp's table of the times at which values are ready. Registers whose
/// numbers are far apart share a place.
using Tracked = std::uint16_t;
/// Place 0 is always ready. Results that nothing reads go to this one.
inline constexpr Tracked kNeverRead = 1;
inline constexpr Tracked kTrackedPlaces = 512;

/// An instruction, as far as a warp's time depends on it.
struct TimedStep {
  std::array<Tracked, 3> sources{};
  std::array<Tracked, 2> results{kNeverRead, kNeverRead};
  float latency = 0;
  float issue = 0;  ///< Cycles until the warp can issue its next one.
};

/// An index into ProbedProgram::places. 0 is a library's code, which counts for its caller's line.
using Place = std::uint32_t;

/// What the instructions of one line add up to within a stretch.
struct LineShare {
  Place place = 0;
  std::uint32_t instructions = 0;
  std::uint32_t flops = 0;  ///< For each thread.
  double cycles = 0;        ///< Of the multiprocessor.
  double latency = 0;       ///< Of the instructions, summed.
};

/// Instructions that the same lanes run from first to last. Only the first may use memory.
struct Stretch {
  enum class Call : std::uint8_t { kNone, kLaunch, kEvent, kStream, kHeap, kPrint };

  bool opens_block = false;     ///< None of its instructions can be moved above those before it.
  bool opens_unrolled = false;  ///< The same, but only in every fourth trip round its loop.
  float branch = 0;             ///< What entering it costs, if it opens a block.
  std::optional<MemoryUse> memory;
  Place memory_place = 0;
  std::vector<Tracked> memory_reads;
  std::vector<Tracked> memory_writes;
  std::vector<TimedStep> steps;
  std::vector<LineShare> shares;
  std::array<double, kUnits> unit_cycles{};
  Call call = Call::kNone;  ///< Of the device runtime, at its end.
  Place call_place = 0;
};

class ProbedProgram {
 public:
  /// @throws CannotJudge as sim::Program does.
  ProbedProgram(std::vector<ptx::Module> modules, const sim::UserFiles& user_files,
                CardCosts costs);

  const CardCosts card;
  std::vector<SourceLocation> places{1};  ///< Lines, without columns.
  std::vector<Stretch> stretches;         ///< By sim::Probe::number.
  const sim::Program program;

 private:
  [[nodiscard]] sim::Program probe_and_decode(std::vector<ptx::Module>& modules,
                                              const sim::UserFiles& user_files);
};

}  // namespace cdplab::analysis
