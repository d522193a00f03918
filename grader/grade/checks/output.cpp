/// @file
/// `output`: the reference's lines are printed, in any order, and no others.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grade/checks/output_matching.hpp"

namespace cdplab::grade {
namespace {

/// How many letters two lines share at their starts and ends.
std::size_t likeness(std::string_view left, std::string_view right) {
  const auto start = std::ranges::mismatch(left, right).in1 - left.begin();
  const auto end =
      std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first - left.rbegin();
  return std::size_t(start + end);
}

class OutputCheck : public Check {
 public:
  [[nodiscard]] std::string criterion() const override { return course::kResultCriterion; }
  [[nodiscard]] bool judges_output() const override { return true; }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    if (auto unended = find_unended_line(evidence, evidence.lines)) return {*unended};
    return judge_on_card(evidence);
  }

  [[nodiscard]] Findings judge_on_card(const Evidence& evidence) const override {
    const std::vector<Line>& lines = evidence.lines;
    std::map<std::string_view, std::size_t> awaited;
    for (const std::string& line : evidence.expected.lines) ++awaited[line];
    std::vector<Line> extra;
    for (const Line& line : lines) {
      const auto found = awaited.find(line.text);
      if (found == awaited.end() || found->second == 0) {
        extra.push_back(line);
      } else {
        --found->second;
      }
    }
    const auto missing = std::ranges::find_if(
        evidence.expected.lines, [&](const std::string& line) { return awaited[line] > 0; });
    const bool lacks_some = missing != evidence.expected.lines.end();
    if (extra.empty() && !lacks_some) return {};

    Finding finding = lacks_some ? missing_line(evidence, *missing, extra)
                                 : extra_line(evidence, extra[0], lines);
    const std::size_t wanted = evidence.expected.lines.size();
    finding.notes.push_back(fmt::format("of {} expected, {} missing; {} printed besides",
                                        count_of(wanted, "line"),
                                        wanted + extra.size() - lines.size(), extra.size()));
    return {finding};
  }

 private:
  static Finding missing_line(const Evidence& evidence, std::string_view missing,
                              const std::vector<Line>& extra) {
    const std::string message = fmt::format("the line {} is missing", quote(missing));
    const auto nearest = std::ranges::max_element(
        extra, {}, [&](const Line& line) { return likeness(line.text, missing); });
    if (nearest == extra.end() || likeness(nearest->text, missing) < missing.size() / 3) {
      return {.kind = Kind::kWrongOutput, .message = message};
    }
    Finding finding = at_line(evidence, *nearest, "a line is not as expected");
    finding.notes.insert(finding.notes.begin(),
                         {"expected " + quote(missing), "     got " + quote(nearest->text)});
    return finding;
  }

  static Finding extra_line(const Evidence& evidence, const Line& line,
                            const std::vector<Line>& lines) {
    if (!forms_of(evidence.expected.lines).contains(without_numbers(line.text))) {
      return debugging_line(evidence, line);
    }
    const auto wanted = std::ranges::count(evidence.expected.lines, line.text);
    if (wanted == 0) {
      return at_line(evidence, line,
                     fmt::format("the line {} should not appear", quote(line.text)));
    }
    return at_line(evidence, line,
                   fmt::format("the line {} appears {} times, and should appear {}",
                               quote(line.text), std::ranges::count(lines, line.text, &Line::text),
                               wanted == 1 ? "once" : count_of(wanted, "time")));
  }
};

}  // namespace

std::unique_ptr<Check> make_output_check(const course::Settings& settings,
                                         const course::Lab& /*lab*/) {
  settings.allow_only({});
  return std::make_unique<OutputCheck>();
}

}  // namespace cdplab::grade
