/// @file
/// `children-only`: the host's grid leaves an array to the grids that it launches.

#include <fmt/core.h>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class ChildrenOnly : public Check {
 public:
  ChildrenOnly(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)),
        reads_(settings.choice("access", {"read", "write"}) == "read") {}

  void prepare(Job& job) const override {
    if (reads_) trace_first_reads(job, array_);
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const char* verb = reads_ ? "read" : "write";
    Breaches breaches(evidence);
    for (const ArrayAccess* access : accesses(evidence)) {
      if (evidence.run.grids[access->thread.grid].depth > 0 || !breaches.is_first()) continue;
      breaches.describe(
          fmt::format("the host's grid {}s {}[{}] itself", verb, array_.name, access->element),
          fmt::format("in this lab only grids launched from the device may {} {}.", verb,
                      array_.name),
          "move this work into a kernel that the host's grid launches.");
      breaches.point_at(*access, fmt::format("{}s it here", verb));
    }
    return breaches.findings();
  }

 private:
  [[nodiscard]] std::vector<const ArrayAccess*> accesses(const Evidence& evidence) const {
    if (reads_) return reads_of(evidence, array_);
    std::vector<const ArrayAccess*> writes;
    for (const Change& change : changes_of(evidence, array_)) writes.push_back(change.access);
    return writes;
  }

  course::Parameter array_;
  bool reads_;
};

}  // namespace

std::unique_ptr<Check> make_children_only_check(const course::Settings& settings,
                                                const course::Lab& lab) {
  settings.allow_only({"array", "access"});
  return std::make_unique<ChildrenOnly>(settings, lab);
}

}  // namespace cdplab::grade
