#include "analysis/profile/card.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "base/errors.hpp"

namespace cdplab::analysis {
namespace {

constexpr int kCardFormat = 1;
/// Within these, no product or quotient of the model overflows.
constexpr double kLeastCost = 1e-6;
constexpr double kGreatestCost = 1e12;

constexpr auto kCardFields = std::to_array<std::pair<const char*, double CardCosts::*>>({
    {"multiprocessors", &CardCosts::multiprocessors},
    {"cycles_per_us", &CardCosts::cycles_per_us},
    {"resident_warps", &CardCosts::resident_warps},
    {"resident_blocks", &CardCosts::resident_blocks},
    {"resident_shared_bytes", &CardCosts::resident_shared_bytes},
    {"branch_latency", &CardCosts::branch_latency},
    {"condition_latency", &CardCosts::condition_latency},
    {"call_latency", &CardCosts::call_latency},
    {"fence_latency", &CardCosts::fence_latency},
    {"shared_latency", &CardCosts::shared_latency},
    {"l1_latency", &CardCosts::l1_latency},
    {"l2_latency", &CardCosts::l2_latency},
    {"far_l2_latency", &CardCosts::far_l2_latency},
    {"l2_packet_ns", &CardCosts::l2_packet_ns},
    {"far_line_ns", &CardCosts::far_line_ns},
    {"l2_bytes", &CardCosts::l2_bytes},
    {"dram_bytes_per_ns", &CardCosts::dram_bytes_per_ns},
    {"atomic_ns", &CardCosts::atomic_ns},
    {"float_atomic_ns", &CardCosts::float_atomic_ns},
    {"block_ns", &CardCosts::block_ns},
    {"first_kernel_us", &CardCosts::first_kernel_us},
    {"next_kernel_us", &CardCosts::next_kernel_us},
    {"launch_call_us", &CardCosts::launch_call_us},
    {"launch_in_block_us", &CardCosts::launch_in_block_us},
    {"child_start_us", &CardCosts::child_start_us},
    {"tree_end_us", &CardCosts::tree_end_us},
    {"stream_gap_us", &CardCosts::stream_gap_us},
    {"long_stream_gap_us", &CardCosts::long_stream_gap_us},
    {"dispatch_us", &CardCosts::dispatch_us},
    {"long_dispatch_us", &CardCosts::long_dispatch_us},
    {"long_stream_dispatch_us", &CardCosts::long_stream_dispatch_us},
    {"concurrent_grids", &CardCosts::concurrent_grids},
    {"stream_call_us", &CardCosts::stream_call_us},
    {"event_call_us", &CardCosts::event_call_us},
    {"heap_call_us", &CardCosts::heap_call_us},
    {"heap_serial_us", &CardCosts::heap_serial_us},
    {"print_call_us", &CardCosts::print_call_us},
});

constexpr std::array<const char*, kUnits> kUnitNames = {
    "float",        "logic",         "multiply",       "double",  "special",
    "divide_float", "divide_double", "divide_integer", "shuffle", "barrier"};

}  // namespace

CardCosts parse_card(std::string_view text, const std::string& file) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(fmt::format("{} is not a card's file: {}", file, cause));
  };
  const nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_object()) throw refusal("it is not a JSON object");
  const auto number = [&](const std::string& key) {
    const nlohmann::json value = json.value(key, nlohmann::json());
    if (value.is_number() && value >= kLeastCost && value <= kGreatestCost) {
      return value.get<double>();
    }
    throw refusal(fmt::format("it needs a positive number for \"{}\"", key));
  };
  if (number("format") > kCardFormat) {
    throw InputError(fmt::format("{} was written for a newer cdplab; update this one", file));
  }
  if (!json.value("name", nlohmann::json()).is_string()) throw refusal("it has no \"name\"");
  CardCosts card{.name = json["name"]};
  for (const auto& [key, member] : kCardFields) card.*member = number(key);
  for (std::size_t unit = 0; unit < kUnits; ++unit) {
    const std::string name = kUnitNames[unit];
    card.units[unit] = {number(name + "_latency"), number(name + "_cycles")};
  }
  return card;
}

}  // namespace cdplab::analysis
