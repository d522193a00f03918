/// @file
/// `one-node-per-grid`: a grid discovers one node at most, and reads the edges of at most one node
/// that is not yet discovered.

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

/// An access by which a grid takes on a node.
struct NodeClaim {
  const ArrayAccess* access = nullptr;
  std::size_t node = 0;
};

class OneNodePerGridCheck : public Check {
 public:
  OneNodePerGridCheck(const course::Settings& settings, const course::Lab& lab) {
    settings.allow_only({"offsets", "edges", "discovered"});
    offsets_ = array_setting(settings, "offsets", lab);
    edges_ = array_setting(settings, "edges", lab);
    discovered_ = array_setting(settings, "discovered", lab);
  }

  void prepare(Job& job) const override { trace_first_reads(job, edges_); }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const std::vector<double> offsets = evidence.input(offsets_);
    const std::vector<double> undiscovered = evidence.input(discovered_);
    std::vector<double> discovered = undiscovered;
    std::vector<NodeClaim> written(evidence.run.grids.size());
    std::vector<NodeClaim> explored(evidence.run.grids.size());

    for (const ArrayAccess& access : evidence.run.accesses) {
      NodeClaim claim{&access, access.element};
      if (access.is_write && access.array == discovered_.array) {
        // A failed compare-and-swap only looks.
        const double value = discovered_.type.value_of(access.value);
        if (std::exchange(discovered[claim.node], value) == value) continue;
      } else if (!access.is_write && access.array == edges_.array) {
        claim.node =
            std::ranges::upper_bound(offsets, double(access.element)) - offsets.begin() - 1;
        if (claim.node >= discovered.size()) continue;
        if (discovered[claim.node] != undiscovered[claim.node]) continue;
      } else {
        continue;
      }
      NodeClaim& first = (access.is_write ? written : explored)[access.thread.grid];
      if (first.access == nullptr) first = claim;
      if (first.node != claim.node) return {describe(evidence, first, claim)};
    }
    return {};
  }

 private:
  [[nodiscard]] Finding describe(const Evidence& evidence, const NodeClaim& first,
                                 const NodeClaim& second) const {
    const bool writes = first.access->is_write;
    Finding finding{
        .kind = Kind::kLaunchRule,
        .message = fmt::format(writes ? fmt::runtime("one grid discovers both node {} and node {}")
                                      : fmt::runtime("one grid reads the edges of both node {} and "
                                                     "node {} before they are discovered"),
                               first.node, second.node),
        .why =
            "in this lab a grid takes on one new node at most. A serial search inside one kernel "
            "does not count.",
        .fix = evidence.of.job.as_device_graph
                   ? "leave each further node to the next run of the graph."
                   : "hand each further node to a grid of its own."};
    for (const NodeClaim& claim : {second, first}) {
      evidence.point(finding, claim.access->site, claim.access->thread,
                     writes ? fmt::format("writes {}[{}]", discovered_.name, claim.node)
                            : fmt::format("reads an edge of node {}", claim.node));
    }
    return finding;
  }

  course::Parameter offsets_;
  course::Parameter edges_;
  course::Parameter discovered_;
};

}  // namespace

std::unique_ptr<Check> make_one_node_per_grid_check(const course::Settings& settings,
                                                    const course::Lab& lab) {
  return std::make_unique<OneNodePerGridCheck>(settings, lab);
}

}  // namespace cdplab::grade
