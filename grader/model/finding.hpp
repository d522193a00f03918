/// @file
/// One mistake, as data. Only `report` turns it into text for a screen.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab {

/// Each kind has a stable name, such as `use-after-free`, and a page in the manual.
enum class Kind {
  // Seen while a program runs.
  kRace,
  kLocalPointer,
  kSharedPointer,
  kOutOfBounds,
  kMisalignedAddress,
  kReadOnlyWrite,
  kUseAfterFree,
  kInvalidFree,
  kUninitializedRead,
  kLaunchFailed,
  kHeapExhausted,
  kHeapLeak,
  kBarrierDivergence,
  kDeadlock,
  kInvalidStream,
  kInvalidCall,
  kPrintfOverflow,
  kPrintfUnflushed,
  kAssertFailed,
  kStackOverflow,
  kWorkLimit,
  // Seen in the source.
  kCompileError,
  kCompileWarning,
  kMissingKernel,
  kWrongSignature,
  kLegacyApi,
  // Seen by comparing a run with a lab's contract.
  kWrongResult,
  kWrongOutput,
  kOutputOrder,
  kLaunchRule,
  kScheduleDependent,
  kNotStarted,
  // Seen by counting the work of optimised code.
  kSlow,
  // Not the student's mistake.
  kUnsupported,
  kGpuDisagrees,
  kGraderFault,
};

[[nodiscard]] std::string_view kind_name(Kind kind);
[[nodiscard]] std::optional<Kind> kind_named(std::string_view name);
[[nodiscard]] std::span<const Kind> all_kinds();

enum class Severity { kError, kWarning };

[[nodiscard]] constexpr const char* severity_name(Severity severity) {
  return severity == Severity::kError ? "error" : "warning";
}

/// Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
  std::string file;
  int line = 0;
  int column = 0;

  bool operator==(const SourceLocation&) const = default;
};

/// A place in the user's source, with the words to print beside it.
struct Label {
  SourceLocation where;
  std::string text;

  bool operator==(const Label&) const = default;
};

/// A place in an array or a variable.
struct Element {
  std::string array;
  std::vector<std::int64_t> index;  ///< One for each axis, the slowest first. None for a variable.
  std::string member;               ///< `x`, `control[1].y`; empty for all of the element.
  bool is_pixel = false;            ///< The index is a row and a column of an image.

  bool operator==(const Element&) const = default;
};

/// What links a finding to others of the same program. Each text names a thing, such as the order
/// of two launches, and is only ever compared.
struct Clues {
  std::vector<std::string> shared;   ///< Findings with one of these in common are one mistake.
  std::vector<std::string> upsets;   ///< What the mistake leaves wrong.
  std::vector<std::string> follows;  ///< A finding that upsets one of these explains this one.
  bool is_exhaustion = false;        ///< Something ran out, which is seldom the first mistake.
};

/// Its texts use the student's names and lines, never PTX or addresses, and are not wrapped.
struct Finding {
  Kind kind = Kind::kGraderFault;
  Severity severity = Severity::kError;
  std::string message;               ///< What happened, in one line.
  std::vector<Label> labels;         ///< The first is where it happened.
  std::string why;                   ///< Why CUDA does not promise what the code assumes.
  std::string fix;                   ///< The usual remedy.
  std::vector<std::string> notes;    ///< Launch paths of the threads involved, and other detail.
  std::uint64_t repeats = 0;         ///< Further times that it happened at the same lines.
  std::string replay;                ///< The command that shows it again.
  std::vector<std::uint32_t> grids;  ///< For each label, its index in Run::grids, if it has one.
  std::optional<Element> element;    ///< The one that the message names.
  std::optional<Label> cause;        ///< The line to change, if that is not the first label's.
  Clues clues;
  std::vector<Finding> effects;  ///< What follows from it. They have no effects of their own.
};

[[nodiscard]] bool on_same_line(const SourceLocation& one, const SourceLocation& other);

/// The places to show: the cause, if there is one, and then the labels.
[[nodiscard]] std::vector<Label> places_of(const Finding& finding);

[[nodiscard]] bool has_error(std::span<const Finding> findings);

}  // namespace cdplab
