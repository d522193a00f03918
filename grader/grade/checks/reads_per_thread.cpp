/// @file
/// `reads-per-thread`: work is shared out, so no thread reads much of an array.

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class ReadsPerThread : public Check {
 public:
  ReadsPerThread(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)),
        limit_(scalar_setting(settings, "limit", lab).name) {}

  void prepare(Job& job) const override { job.arrays[array_.array].trace = Trace::kAll; }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const auto thread_and_element = [](const ArrayAccess* read) {
      return std::tie(read->thread.grid, read->thread.block, read->thread.thread, read->element);
    };
    std::vector<const ArrayAccess*> reads = reads_of(evidence, array_);
    std::ranges::stable_sort(reads, {}, thread_and_element);
    const auto same = [&](const ArrayAccess* one, const ArrayAccess* other) {
      return thread_and_element(one) == thread_and_element(other);
    };
    reads.erase(std::unique(reads.begin(), reads.end(), same), reads.end());

    const double limit = evidence.scalar(limit_);
    Breaches breaches(evidence);
    for (std::size_t first = 0, end = 0; first < reads.size(); first = end) {
      const ThreadRef& thread = reads[first]->thread;
      while (end < reads.size() && reads[end]->thread == thread) ++end;
      if (double(end - first) <= limit || !breaches.is_first()) continue;
      breaches.describe(fmt::format("one thread reads {} of {}, but {} is {}",
                                    count_of(end - first, "element"), array_.name, limit_, limit),
                        "a grid takes as long as its busiest thread, so in this lab no thread may "
                        "read more than that.",
                        "share the elements among more threads.");
      breaches.point_at(*reads[first], "reads them here");
      breaches.point_at_launch(thread.grid, "that grid is launched here");
    }
    return breaches.findings();
  }

 private:
  course::Parameter array_;
  std::string limit_;
};

}  // namespace

std::unique_ptr<Check> make_reads_per_thread_check(const course::Settings& settings,
                                                   const course::Lab& lab) {
  settings.allow_only({"array", "limit"});
  return std::make_unique<ReadsPerThread>(settings, lab);
}

}  // namespace cdplab::grade
