#include "cohort/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace cdplab::cohort {
namespace {

constexpr std::size_t kBarWidth = 40;
constexpr std::size_t kMostMistakes = 8;

std::string score_spread(std::vector<double> scores, double most) {
  constexpr std::array kBands = {"0%", "up to 25%", "up to 50%", "up to 75%", "under 100%", "100%"};
  std::array<std::size_t, kBands.size()> counts{};
  for (const double score : scores) {
    ++counts.at(score >= most ? kBands.size() - 1 : std::size_t(std::ceil(4 * score / most)));
  }
  std::ranges::sort(scores);
  const std::size_t count = scores.size();
  std::string text = fmt::format(
      "\nScores out of {}: mean {}, median {}\n", lms::format_number(most),
      lms::format_number(std::accumulate(scores.begin(), scores.end(), 0.0) / double(count)),
      lms::format_number((scores[(count - 1) / 2] + scores[count / 2]) / 2));
  for (std::size_t band = 0; band < kBands.size(); ++band) {
    const std::size_t bar = (counts.at(band) * kBarWidth + count - 1) / count;
    text += fmt::format("  {:>10} {:>5}{}\n", kBands.at(band), counts.at(band),
                        bar == 0 ? "" : "  " + std::string(bar, '#'));
  }
  return text;
}

std::string most_common(std::string_view heading, const std::map<std::string, int>& counts) {
  if (counts.empty()) return "";
  std::vector<std::pair<std::string, int>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
  ranked.resize(std::min(ranked.size(), kMostMistakes));
  std::string text = fmt::format("\n{}\n", heading);
  for (const auto& [what, count] : ranked) text += fmt::format("  {:>5}  {}\n", count, what);
  return text;
}

std::string lab_summary(const course::Lab& lab, std::size_t index, const Records& records) {
  std::map<grade::Status, int> statuses;
  std::vector<double> scores;
  std::map<std::string, int> mistakes;
  std::map<std::string, int> cases;
  for (const Record& record : records) {
    const Standing& standing = record.standings[index];
    ++statuses[standing.status()];
    if (standing.result == nullptr || !standing.result->has_final_score()) continue;
    scores.push_back(standing.result->score);
    std::set<std::string> own;
    for (const Finding& finding : standing.result->findings) {
      if (finding.severity == Severity::kError) own.emplace(kind_name(finding.kind));
    }
    for (const std::string& kind : own)
      ++mistakes[fmt::format("{0:<22} docs/findings/{0}.md", kind)];
    if (standing.result->score == 0) continue;  // Failing every case says nothing about one.
    for (const grade::CaseResult& of : standing.result->cases) {
      if (of.hidden || of.status != grade::Status::kFailed) continue;
      ++cases[of.about.empty() ? of.name : fmt::format("{:<22} {}", of.name, of.about)];
    }
  }
  if (statuses[grade::Status::kMissing] == int(records.size())) return "";
  const std::string heading = fmt::format("{}: {}", lab.folder, lab.title);
  return fmt::format("{}\n{}\n{} passed, {} failed, {} not graded, {} missing\n", heading,
                     std::string(heading.size(), '='), statuses[grade::Status::kPassed],
                     statuses[grade::Status::kFailed], statuses[grade::Status::kNotGraded],
                     statuses[grade::Status::kMissing]) +
         (scores.empty() ? "" : score_spread(scores, lab.points)) +
         most_common("Most common mistakes, by students", mistakes) +
         most_common("Public cases that partly right answers failed most", cases) + '\n';
}

}  // namespace

std::string class_summary(const Cohort& cohort, const Records& records) {
  std::string text =
      fmt::format("A class of {}. Scores are the grader's, before overrides.\n\n", records.size());
  for (std::size_t i = 0; i < cohort.labs.size(); ++i)
    text += lab_summary(cohort.labs[i], i, records);
  return text;
}

}  // namespace cdplab::cohort
