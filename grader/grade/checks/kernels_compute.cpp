/// @file
/// `kernels-compute`: host code moves the results about, but does not make them.

#include <fmt/core.h>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

class KernelsComputeCheck : public Check {
 public:
  KernelsComputeCheck(const course::Settings& settings, const course::Lab& lab) {
    settings.allow_only({});
    if (!lab.has_host_entry) settings.fail("use", "this check is for a lab with a [host] table");
  }

  [[nodiscard]] std::string criterion() const override { return course::kResultCriterion; }

  void prepare(Job& job) const override { job.traces_results = true; }

  /// An answer that computes nothing meets it too. The other checks leave out what the host made.
  [[nodiscard]] std::optional<double> work_done(const Evidence& /*evidence*/,
                                                bool /*is_right*/) const override {
    return std::nullopt;
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    for (const course::Parameter& array : evidence.lab.parameters) {
      if (!array.is_array || array.is_read_only) continue;
      const ArrayResult& result = evidence.run.arrays.at(array.array);
      if (result.made_by_host.empty()) continue;
      Finding finding{
          .kind = Kind::kLaunchRule,
          .message = fmt::format("host code, not a kernel, computes {} of {}",
                                 count_of(result.made_by_host.size(), "value"), array.name),
          .why = "this lab is about computing on the GPU. The host may allocate, copy and launch.",
          .fix = "let a kernel compute each value and store it, down to the last step."};
      if (result.host_wrote_at != 0) {
        finding.labels = {evidence.label(result.host_wrote_at, "the host writes it here")};
      }
      return {finding};
    }
    return {};
  }
};

}  // namespace

std::unique_ptr<Check> make_kernels_compute_check(const course::Settings& settings,
                                                  const course::Lab& lab) {
  return std::make_unique<KernelsComputeCheck>(settings, lab);
}

}  // namespace cdplab::grade
