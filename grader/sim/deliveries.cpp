#include "sim/deliveries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "sim/machine.hpp"

namespace cdplab::sim {
namespace {

/// The bytes that hold nothing, as opposed to the result of a mistake.
struct Gaps {
  std::size_t bytes = 0;
  std::size_t count = 0;
  std::size_t longest = 0;
  std::size_t first = 0;
  std::size_t start = 0;  ///< Of the last.
  std::size_t end = 0;

  void add(std::size_t offset) {
    if (count == 0) first = offset;
    if (count == 0 || offset != end) {
      ++count;
      start = offset;
    }
    end = offset + 1;
    longest = std::max(longest, end - start);
    ++bytes;
  }

  /// Padding is shorter than the widest member, is less than half of a struct, and comes back in
  /// each element of an array.
  [[nodiscard]] bool may_be_padding(std::size_t delivered) const {
    constexpr std::size_t kWidestMember = 8;
    constexpr std::size_t kOneStruct = 32;
    return longest < kWidestMember && 2 * bytes < delivered &&
           (count > 1 || delivered <= kOneStruct);
  }
};

std::string outcome_of(Delivery delivery, const Region& region) {
  if (delivery == Delivery::kOutput) return "ends up in " + region.name;
  return delivery == Delivery::kCopy ? "is copied to the host" : "is read by the host";
}

}  // namespace

void check_delivery(const Machine& machine, Delivery delivery, const Region& region,
                    std::size_t offset, std::size_t bytes, Site site) {
  if (region.is_defined(offset, bytes)) return;
  Gaps gaps;
  std::set<OriginId> mistakes;
  for (std::size_t at = offset; at < offset + bytes; ++at) {
    if (region.written[at] == 0xff) continue;
    const OriginId id = region.origins.at(at);
    const bool is_gap =
        delivery == Delivery::kOutput ? id == kNeverWritten : machine.origins[id].may_be_padding();
    if (!is_gap) {
      mistakes.insert(id);
    } else if (region.written[at] == 0) {
      gaps.add(at);
    }
  }
  for (const OriginId id : mistakes)
    machine.report(
        machine.origins.fault(id, {.site = site, .words = outcome_of(delivery, region)}));
  if (delivery == Delivery::kOutput || gaps.count == 0 || gaps.may_be_padding(bytes)) return;
  machine.report({.problem = Problem::kUnwrittenBytes,
                  .site = site,
                  .other_site = machine.origins[region.origins.at(gaps.first)].site,
                  .region = &region,
                  .offset = std::int64_t(gaps.first),
                  .detail = fmt::format("{} {} bytes that nothing has set, from byte {} on",
                                        delivery == Delivery::kCopy ? "copies back" : "reads",
                                        gaps.bytes, gaps.first)});
}

}  // namespace cdplab::sim
