/// @file
/// `read-only`, a check of every lab: an array passed as a pointer to const is never changed.

#include <fmt/core.h>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

class ReadOnlyCheck : public Check {
 public:
  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    Findings findings;
    for (const ArrayAccess& write : evidence.run.accesses) {
      if (!write.is_write) continue;
      const course::Parameter& array = evidence.lab.array_parameter(write.array);
      if (!array.is_read_only || !evidence.changes_input(write)) continue;
      if (findings.empty()) {
        findings.push_back(describe(evidence, array, write));
      } else {
        ++findings.front().repeats;
      }
    }
    return findings;
  }

 private:
  static Finding describe(const Evidence& evidence, const course::Parameter& array,
                          const ArrayAccess& write) {
    const Element element = evidence.element(array, write.element);
    Finding finding{
        .kind = Kind::kReadOnlyWrite,
        .message = fmt::format("{} is changed, but {} is an input that must stay as it is",
                               explain::describe(element), array.name),
        .why = "the kernel gets it as a pointer to const, so its caller counts on that.",
        .fix =
            "keep your own state in the output arrays, in arguments or in a __device__ variable."};
    finding.element = element;
    evidence.point(finding, write.site, write.thread, "writes it here");
    return finding;
  }
};

}  // namespace

std::unique_ptr<Check> make_read_only_check() { return std::make_unique<ReadOnlyCheck>(); }

}  // namespace cdplab::grade
