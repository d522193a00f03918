#include "model/finding.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cdplab {
namespace {

using KindName = std::pair<Kind, std::string_view>;

constexpr std::array kKindNames = std::to_array<KindName>({
    {Kind::kRace, "race"},
    {Kind::kLocalPointer, "local-pointer"},
    {Kind::kSharedPointer, "shared-pointer"},
    {Kind::kOutOfBounds, "out-of-bounds"},
    {Kind::kMisalignedAddress, "misaligned-address"},
    {Kind::kReadOnlyWrite, "read-only-write"},
    {Kind::kUseAfterFree, "use-after-free"},
    {Kind::kInvalidFree, "invalid-free"},
    {Kind::kUninitializedRead, "uninitialized-read"},
    {Kind::kLaunchFailed, "launch-failed"},
    {Kind::kHeapExhausted, "heap-exhausted"},
    {Kind::kHeapLeak, "heap-leak"},
    {Kind::kBarrierDivergence, "barrier-divergence"},
    {Kind::kDeadlock, "deadlock"},
    {Kind::kInvalidStream, "invalid-stream"},
    {Kind::kInvalidCall, "invalid-call"},
    {Kind::kPrintfOverflow, "printf-overflow"},
    {Kind::kPrintfUnflushed, "printf-unflushed"},
    {Kind::kAssertFailed, "assert-failed"},
    {Kind::kStackOverflow, "stack-overflow"},
    {Kind::kWorkLimit, "work-limit"},
    {Kind::kCompileError, "compile-error"},
    {Kind::kCompileWarning, "compile-warning"},
    {Kind::kMissingKernel, "missing-kernel"},
    {Kind::kWrongSignature, "wrong-signature"},
    {Kind::kLegacyApi, "legacy-api"},
    {Kind::kWrongResult, "wrong-result"},
    {Kind::kWrongOutput, "wrong-output"},
    {Kind::kOutputOrder, "output-order"},
    {Kind::kLaunchRule, "launch-rule"},
    {Kind::kScheduleDependent, "schedule-dependent"},
    {Kind::kNotStarted, "not-started"},
    {Kind::kSlow, "slow"},
    {Kind::kUnsupported, "unsupported"},
    {Kind::kGpuDisagrees, "gpu-disagrees"},
    {Kind::kGraderFault, "grader-fault"},
});

}  // namespace

std::string_view kind_name(Kind kind) {
  return std::ranges::find(kKindNames, kind, &KindName::first)->second;
}

std::optional<Kind> kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kKindNames, name, &KindName::second);
  if (found == kKindNames.end()) return std::nullopt;
  return found->first;
}

std::span<const Kind> all_kinds() {
  static constexpr auto kKinds = [] {
    std::array<Kind, kKindNames.size()> kinds{};
    std::ranges::transform(kKindNames, kinds.begin(), &KindName::first);
    return kinds;
  }();
  return kKinds;
}

bool on_same_line(const SourceLocation& one, const SourceLocation& other) {
  return one.line == other.line && one.file == other.file;
}

std::vector<Label> places_of(const Finding& finding) {
  std::vector<Label> places = finding.labels;
  if (!finding.cause) return places;
  // The cause says more than a label that only names its line, and such labels come last.
  const auto last = std::find_if(places.rbegin(), places.rend(), [&](const Label& label) {
    return on_same_line(label.where, finding.cause->where);
  });
  const std::ptrdiff_t accesses = finding.kind == Kind::kRace ? 2 : 1;
  if (places.rend() - last > accesses) places.erase(std::next(last).base());
  places.insert(places.begin(), *finding.cause);
  return places;
}

bool has_error(std::span<const Finding> findings) {
  return std::ranges::any_of(
      findings, [](const Finding& finding) { return finding.severity == Severity::kError; });
}

}  // namespace cdplab
