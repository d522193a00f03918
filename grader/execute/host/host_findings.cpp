#include "execute/host/host_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/error_codes.hpp"

namespace cdplab::execute::host {
namespace {

constexpr std::size_t kMostFindings = 200;

bool is_repeat(const Finding& first, const Finding& second) {
  return first.kind == second.kind && first.severity == second.severity &&
         first.labels == second.labels;
}

Finding describe_refusal(const std::string& call, const SourceLocation& where,
                         const Refusal& refusal) {
  const char* name = cuda_error_name(refusal.code);
  Finding finding{.kind = refusal.kind,
                  .severity = Severity::kWarning,
                  .message = fmt::format("{} {}", call, refusal.problem),
                  .labels = {{where, fmt::format("this gives {}", name)}},
                  .why = refusal.why.empty()
                             ? fmt::format("CUDA refuses it: {}.", cuda_error_text(refusal.code))
                             : refusal.why,
                  .fix = refusal.fix};
  if (!refusal.related.text.empty()) finding.labels.push_back(refusal.related);
  return finding;
}

}  // namespace

void HostFindings::add(Finding finding) {
  const auto first = std::ranges::find_if(
      findings_, [&](const Finding& earlier) { return is_repeat(earlier, finding); });
  if (first == findings_.end()) {
    // A full list still takes one error more, so that warnings cannot crowd them all out.
    const bool is_needed = finding.severity == Severity::kError &&
                           (!has_error(findings_) || finding.kind == Kind::kWorkLimit);
    if (findings_.size() >= kMostFindings && !is_needed) return;
    findings_.push_back(std::move(finding));
  } else {
    first->repeats += 1 + finding.repeats;
  }
}

void HostFindings::add_refusal(const std::string& call, const SourceLocation& where,
                               const Refusal& refusal, bool noticed, std::uint64_t thread) {
  Finding finding = describe_refusal(call, where, refusal);
  if (standard_ == Standard::kLab && refusal.is_bug) finding.severity = Severity::kError;
  if (noticed) {
    if (refusal.is_bug) add(std::move(finding));
    return;
  }
  const auto first = std::ranges::find_if(unnoticed_, [&](const Unnoticed& earlier) {
    return earlier.thread == thread && is_repeat(earlier.finding, finding);
  });
  if (first == unnoticed_.end()) {
    if (unnoticed_.size() < kMostFindings)
      unnoticed_.push_back({thread, std::move(finding), refusal.is_bug});
  } else {
    ++first->finding.repeats;
  }
}

void HostFindings::notice_refusals(std::uint64_t thread) {
  const auto is_mine = [&](const Unnoticed& refusal) { return refusal.thread == thread; };
  for (Unnoticed& refusal : unnoticed_) {
    if (is_mine(refusal) && refusal.is_bug) add(std::move(refusal.finding));
  }
  std::erase_if(unnoticed_, is_mine);
}

std::vector<Finding> HostFindings::finish() {
  for (Unnoticed& refusal : std::exchange(unnoticed_, {})) {
    if (refusal.is_bug) refusal.finding.severity = Severity::kError;
    refusal.finding.notes.emplace_back(
        "the program never looks at this error. Check what each call returns, and call "
        "cudaGetLastError() after each launch.");
    add(std::move(refusal.finding));
  }
  return std::exchange(findings_, {});
}

}  // namespace cdplab::execute::host
