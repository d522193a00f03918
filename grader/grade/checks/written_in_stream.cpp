/// @file
/// `written-in-stream`: only work in the tail or the fire-and-forget stream changes an array.

#include <fmt/core.h>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class WrittenInStream : public Check {
 public:
  WrittenInStream(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)),
        stream_(settings.choice("stream", {"tail", "fire-and-forget"})) {}

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const bool is_tail = stream_ == "tail";
    const StreamKind wanted = is_tail ? StreamKind::kTail : StreamKind::kFireAndForget;
    // What a grid launches is part of that grid's work.
    std::vector<bool> in_stream;
    for (const Grid& grid : evidence.run.grids) {
      in_stream.push_back(grid.stream_kind == wanted ||
                          (grid.launcher.grid != kHost && in_stream[grid.launcher.grid]));
    }

    Breaches breaches(evidence);
    for (const Change& change : changes_of(evidence, array_)) {
      if (in_stream[change.grid()] || !breaches.is_first()) continue;
      breaches.describe(
          fmt::format("{} is written by a grid that is not a {} launch", array_.name, stream_),
          fmt::format("in this lab only a {} launch, or what it launches, may change {}.", stream_,
                      array_.name),
          fmt::format("write it in a kernel whose launch has {} as its fourth value.",
                      is_tail ? "cudaStreamTailLaunch" : "cudaStreamFireAndForget"));
      breaches.point_at_launch(change.grid(), "this launch goes into another stream");
      breaches.point_at(*change.access, "writes it here");
    }
    return breaches.findings();
  }

 private:
  course::Parameter array_;
  std::string stream_;
};

}  // namespace

std::unique_ptr<Check> make_written_in_stream_check(const course::Settings& settings,
                                                    const course::Lab& lab) {
  settings.allow_only({"array", "stream"});
  return std::make_unique<WrittenInStream>(settings, lab);
}

}  // namespace cdplab::grade
