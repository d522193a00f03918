#include "cohort/autograder.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cohort/student_files.hpp"
#include "report/json.hpp"

namespace cdplab::cohort {
namespace {

// PrairieLearn takes 1 MB, and JSON may need six bytes for one.
constexpr std::size_t kMostOutputBytes = 128'000;

constexpr const char* kOurFault =
    "The grader could not judge all of this submission, and that is not your fault. It has no mark "
    "yet: please tell your instructor.\n";

std::string output_of(const Standing& standing, std::size_t labs) {
  const std::string text = standing_feedback(standing);
  const std::size_t most = kMostOutputBytes / labs;
  return text.size() <= most ? text : text.substr(0, most) + "\n(cut off)\n";
}

std::string all_output(std::span<const Standing> standings, const lms::Match& match) {
  std::string text;
  for (const Standing& standing : standings) text += '\n' + output_of(standing, standings.size());
  return text + unused_feedback(match);
}

}  // namespace

std::string gradescope_results(std::span<const Standing> standings, const lms::Match& match) {
  // Gradescope would read `<<<1, 1>>>` as markup in any other format.
  report::Json json = {
      {"output_format", "text"}, {"test_output_format", "text"}, {"test_name_format", "text"}};
  if (std::ranges::any_of(standings, &Standing::lacks_verdict)) {
    json["output"] = kOurFault + all_output(standings, match);
    return report::dump(json);
  }
  double score = 0;
  for (const Standing& standing : standings) {
    score += standing.mark.value_or(0);
    json["tests"].push_back(
        {{"name", standing.lab->name},
         {"score", standing.mark.value_or(0)},
         {"max_score", standing.lab->points},
         {"status", standing.status() == grade::Status::kPassed ? "passed" : "failed"},
         {"output", output_of(standing, standings.size())}});
  }
  json["score"] = score;
  json["output"] = unused_feedback(match);
  return report::dump(json);
}

std::string prairielearn_results(std::span<const Standing> standings, const lms::Match& match) {
  const bool fault = std::ranges::any_of(standings, &Standing::lacks_verdict);
  if (fault || std::ranges::none_of(
                   standings, [](const Standing& standing) { return standing.mark.has_value(); })) {
    return report::dump({{"gradable", false},
                         {"format_errors", fault ? kOurFault : "No answer to this lab was found."},
                         {"output", all_output(standings, match)}});
  }
  report::Json json = {{"gradable", true}};
  double score = 0;
  double most = 0;
  for (const Standing& standing : standings) {
    score += standing.mark.value_or(0);
    most += standing.lab->points;
    json["tests"].push_back(
        {{"name", standing.lab->name},
         {"description", standing.lab->title},
         {"points", standing.mark.value_or(0)},
         {"max_points", standing.lab->points},
         {"output", output_of(standing, standings.size()) + unused_feedback(match)}});
  }
  json["score"] = most > 0 ? score / most : 0;
  return report::dump(json);
}

}  // namespace cdplab::cohort
