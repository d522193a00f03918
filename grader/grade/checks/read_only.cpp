/// @file
/// `read-only`, a check of every lab: an array passed as a pointer to const is never changed.

#include <fmt/core.h>

#include <algorithm>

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
        findings.push_back(describe(evidence, array, write.element));
        evidence.point(findings.back(), write.site, write.thread, "writes it here");
      } else {
        ++findings.front().repeats;
      }
    }
    return findings.empty() && evidence.run.has_host_entry ? changes_by_host(evidence) : findings;
  }

 private:
  static Findings changes_by_host(const Evidence& evidence) {
    for (const course::Parameter& array : evidence.lab.parameters) {
      if (!array.is_read_only || array.is_constant()) continue;
      const Array& before = evidence.of.job.arrays[array.array];
      const ArrayResult& after = evidence.run.arrays.at(array.array);
      const auto changed = std::ranges::mismatch(before.bytes, after.bytes).in1;
      if (changed == before.bytes.end()) continue;
      Finding finding =
          describe(evidence, array, (changed - before.bytes.begin()) / before.element_bytes);
      if (after.host_wrote_at != 0) {
        finding.labels = {evidence.label(after.host_wrote_at, "the host writes it here")};
      }
      return {finding};
    }
    return {};
  }

  static Finding describe(const Evidence& evidence, const course::Parameter& array,
                          std::uint32_t index) {
    const Element element = evidence.element(array, index);
    Finding finding{
        .kind = Kind::kReadOnlyWrite,
        .message = fmt::format("{} is changed, but {} is an input that must stay as it is",
                               explain::describe(element), array.name),
        .why = fmt::format("{} gets it as a pointer to const, so its caller counts on that.",
                           evidence.lab.kernel),
        .fix =
            "keep your own state in the output arrays, in arguments or in a __device__ variable."};
    finding.element = element;
    return finding;
  }
};

}  // namespace

std::unique_ptr<Check> make_read_only_check() { return std::make_unique<ReadOnlyCheck>(); }

}  // namespace cdplab::grade
