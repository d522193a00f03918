#include "model/profile.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cdplab {

Need Needs::largest() const { return Need(std::ranges::max_element(amounts) - amounts.begin()); }

void Needs::add(const Needs& other) {
  for (std::size_t i = 0; i < kNeeds; ++i) amounts[i] += other.amounts[i];
}

std::string_view need_name(Need need) {
  constexpr std::array<std::string_view, kNeeds> kNames = {"arithmetic", "l1",      "l2",    "dram",
                                                           "atomics",    "latency", "blocks"};
  return kNames[std::size_t(need)];
}

std::string_view bound_name(Bound bound) {
  constexpr std::array<std::string_view, kBounds> kNames = {
      "launches",          "a serial stream", "one long thread", "too few blocks",
      "contended atomics", "memory",          "arithmetic"};
  return kNames[std::size_t(bound)];
}

std::string describe_time(double microseconds) {
  double value = microseconds;
  for (const char* unit : {"µs", "ms"}) {
    if (value < 999.5) return fmt::format("{:.{}f} {}", value, value < 99.95 ? 1 : 0, unit);
    value /= 1000;
  }
  return fmt::format("{:.1f} s", value);
}

}  // namespace cdplab
