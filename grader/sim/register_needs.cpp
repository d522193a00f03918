#include "sim/register_needs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/lanes.hpp"

namespace cdplab::sim {
namespace {

/// Each quarter of a multiprocessor has 16,384 registers, and gives a thread eight at a time.
std::uint32_t threads_that_fit(std::uint32_t registers) {
  constexpr std::uint32_t kOfQuarter = 16'384;
  constexpr std::uint32_t kMostOfThread = 255;
  const std::uint32_t given = (std::clamp(registers, 1U, kMostOfThread) + 7) / 8 * 8;
  return kOfQuarter / (given * kWarpSize) * 4 * kWarpSize;
}

}  // namespace

std::optional<int> RegisterNeeds::registers(const Function& kernel, std::uint64_t threads) {
  if (const auto known = counted_.find(kernel.id); known != counted_.end()) return known->second;
  // A variable takes one register or two. With __launch_bounds__ the compiler makes them fit.
  const std::uint32_t guess = kernel.kernel.variables * 3 / 2;
  if (!counter_ || kernel.kernel.max_threads != 0 || threads <= threads_that_fit(guess))
    return std::nullopt;
  return counted_[kernel.id] = counter_(kernel.symbol, kernel.module);
}

std::uint32_t RegisterNeeds::most_threads(const Function& kernel) {
  const std::uint32_t most = kernel.kernel.most_threads();
  return std::min(most, threads_that_fit(registers(kernel, most).value_or(1)));
}

std::optional<std::string> RegisterNeeds::objection(const Function& kernel, std::uint64_t threads) {
  const std::optional<int> count = registers(kernel, threads);
  if (!count || threads <= threads_that_fit(*count)) return std::nullopt;
  return fmt::format("{} threads in a block, and with {} registers for each only {} fit", threads,
                     *count, threads_that_fit(*count));
}

}  // namespace cdplab::sim
