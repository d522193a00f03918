#include "explain/explain_launch_order.hpp"

#include <fmt/core.h>

namespace cdplab::explain {

Finding explain(const analysis::LaunchOrderHazard& hazard, const Narrator& narrator) {
  Finding finding{
      .kind = Kind::kScheduleDependent,
      .message = fmt::format(
          "the result depends on which thread launches first: one child may read {} before or "
          "after another writes it",
          narrator.element(*hazard.region, std::int64_t(hazard.offset), hazard.bytes)),
      .why =
          "a stream runs its work in the order of the launches, but nothing orders the threads "
          "that make these two. Under two schedules that CUDA allows, the results differed.",
      .fix =
          "make both launches from one thread, in the order that you need, or put "
          "__syncthreads() between them, where every thread of the block reaches it."};
  const bool is_one_launch = hazard.first_launch == hazard.second_launch;
  narrator.label(finding, hazard.first_launch,
                 is_one_launch ? "different threads launch the two here"
                               : "one thread launches the reader here");
  if (!is_one_launch)
    narrator.label(finding, hazard.second_launch, "another launches the writer here");
  narrator.label(finding, hazard.reader.site,
                 narrator.thread(hazard.reader.thread) + " reads it here");
  narrator.label(finding, hazard.writer.site,
                 narrator.thread(hazard.writer.thread) + " writes it here");
  return finding;
}

}  // namespace cdplab::explain
