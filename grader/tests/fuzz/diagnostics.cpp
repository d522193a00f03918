// A compiler's log, which `#error` and `#line` let a student write, then a form feed and the
// source.
#include "compile/diagnostics.hpp"

#include <algorithm>

#include "compile/text.hpp"
#include "explain/compiler_advice.hpp"
#include "lms/text.hpp"
#include "target.hpp"

namespace cdplab {
namespace {

using fuzz::require;

void check_finding(const Finding& finding, const std::vector<std::string_view>& lines) {
  const auto is_text = [](const std::string& text) { return lms::decode(text, {}) == text; };
  require(is_text(finding.message) && std::ranges::all_of(finding.notes, is_text),
          "a finding is UTF-8");
  require(finding.message.size() < 2000, "a message is short");
  for (const Label& label : finding.labels) {
    const SourceLocation& where = label.where;
    require(where.line >= 1 && where.line <= std::ssize(lines), "a label's line is in the source");
    require(where.column >= 0 && where.column <= std::ssize(lines[where.line - 1]) + 1,
            "a label's column is in its line");
  }
}

void try_diagnostics(std::string_view input) {
  const lms::Words parts = lms::split(input, '\f');
  const std::string& source = parts.back();
  const std::vector<Finding> findings = explain::advise_on_build(
      compile::read_diagnostics(parts.front(), {source, "answer.cu", "dfs.cu"}),
      [&](const std::string& /*file*/) { return source; });
  require(findings.size() <= 6, "only the first few are shown");
  for (const Finding& finding : findings) {
    require(finding.severity == findings[0].severity, "errors hide warnings");
    check_finding(finding, compile::split_lines(source));
  }
}

const fuzz::Target kDiagnosticsTarget("diagnostics", try_diagnostics);

}  // namespace
}  // namespace cdplab
