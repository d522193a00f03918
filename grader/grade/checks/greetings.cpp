/// @file
/// `greetings`: each thread prints its own greeting, and each block its own announcement.

#include <fmt/core.h>

#include <tuple>

#include "grade/checks/output_matching.hpp"

namespace cdplab::grade {
namespace {

class GreetingsCheck : public Check {
 public:
  explicit GreetingsCheck(const course::Settings& settings) {
    settings.allow_only({"greeting", "announcement"});
    greeting_ = format_setting(settings, "greeting", 3);
    announcement_ = format_setting(settings, "announcement", 1);
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    // Wrong text is for `output` to report, and should not cost marks twice.
    if (!has_expected_lines(evidence)) return {};

    std::set<std::tuple<GridIndex, std::uint32_t, std::string_view>> seen;
    for (const Line& line : evidence.lines) {
      const ThreadRef& by = line.call->thread;
      const std::uint32_t depth = evidence.run.grids[by.grid].depth;
      const bool is_own =
          line.text == fill_format(announcement_, {std::to_string(depth + 1)}) ||
          line.text == fill_format(greeting_, {std::to_string(depth), std::to_string(by.thread),
                                               std::to_string(by.block)});
      if (is_own && seen.emplace(by.grid, by.block, line.text).second) continue;

      Finding finding = at_line(
          evidence, line,
          fmt::format("{} is printed on behalf of another thread or block", quote(line.text)));
      finding.kind = Kind::kLaunchRule;
      finding.why = fmt::format(
          "the text is right, but the output must be that of the launch tree which really ran. "
          "This line comes from {} at depth {}.",
          evidence.who(by), depth);
      finding.fix =
          "let every thread print its own greeting, and every launching block its own arrow line.";
      return {finding};
    }
    return {};
  }

 private:
  std::string greeting_;
  std::string announcement_;
};

}  // namespace

std::unique_ptr<Check> make_greetings_check(const course::Settings& settings,
                                            const course::Lab& /*lab*/) {
  return std::make_unique<GreetingsCheck>(settings);
}

}  // namespace cdplab::grade
