#include "compile/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>
#include <span>

#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

using Lines = std::span<const std::string_view>;

/// Used before it is set, no return value, printf's arguments (three), `=` for `==`, a constant
/// index past an array.
constexpr int kTellingWarnings[] = {549, 940, 181, 224, 225, 187, 175};

/// The first line of what a tool says about one problem.
struct Diagnostic {
  std::string file;
  int line = 0;
  int column = 0;
  std::string message;
  Severity severity = Severity::kError;
  bool is_shown = true;
};

/// `file(3)` from CUDA's front end, or `file:3:7` from the host compiler.
Diagnostic read_place(std::string_view place) {
  const std::size_t name = place.rfind('/') + 1;
  const std::size_t end = place.ends_with(')') ? place.rfind('(') : place.find(':', name);
  if (end == std::string_view::npos) return {};
  return {.file = std::string(place.substr(0, end)),
          .line = number_after(place.substr(end + 1), ""),
          .column = number_after(place.substr(end + 1), ":")};
}

std::optional<Diagnostic> read_linker_line(std::string_view line) {
  std::string_view symbol = between(line, "Undefined reference to '", "'");
  if (symbol.empty()) symbol = between(line, "Unresolved extern function '", "'");
  if (symbol.empty()) symbol = between(line, "undefined reference to `", "'");
  if (symbol.empty()) return std::nullopt;
  Diagnostic diagnostic = read_place(line.substr(0, line.rfind(": ")));
  diagnostic.message = fmt::format("{} is used but never defined", demangled(std::string(symbol)));
  return diagnostic;
}

std::optional<Diagnostic> read_line(std::string_view line) {
  if (line.starts_with(' ') || line.starts_with("collect2")) return std::nullopt;
  if (auto unresolved = read_linker_line(line)) return unresolved;
  if (line.starts_with("ptxas") || line.starts_with("nvlink")) {
    constexpr std::string_view kMarker = " error   : ";
    if (!contains(line, kMarker)) return std::nullopt;
    return Diagnostic{.message = std::string(line.substr(line.find(kMarker) + kMarker.size()))};
  }
  const std::string_view place = line.substr(0, line.find(": "));
  const std::string_view level = between(line, ": ", ": ");
  Diagnostic diagnostic = read_place(place);
  if (level.empty() || (diagnostic.file.empty() && place != "At end of source")) return {};
  diagnostic.message = line.substr(place.size() + level.size() + 4);
  if (!contains(level, "error") && !contains(level, "Error")) {
    diagnostic.severity = Severity::kWarning;
    diagnostic.is_shown = std::ranges::count(kTellingWarnings, number_after(level, "#")) != 0;
  }
  if (place == "At end of source") diagnostic.message += " before the end of the file";
  return diagnostic;
}

/// nvcc draws its caret under the preprocessed line, which has lost spaces and comments.
int column_under_caret(Lines detail, std::string_view original) {
  const auto caret = std::ranges::find_if(detail, [](std::string_view line) {
    return line.ends_with('^') && line.find_first_not_of(" \t") == line.size() - 1;
  });
  if (caret == detail.end() || caret == detail.begin()) return 0;
  std::size_t column = 0;
  for (const char character : std::prev(caret)->substr(0, caret->size())) {
    if (std::isspace(static_cast<unsigned char>(character)) != 0) continue;
    column = original.find_first_not_of(" \t", column);
    if (column == std::string_view::npos || original[column] != character) return 0;
    ++column;
  }
  return int(column);
}

bool is_users(const Diagnostic& diagnostic, const SourceFile& source) {
  using std::filesystem::path;
  return path(diagnostic.file).filename() == path(source.compiled_name).filename();
}

/// Where the user's code instantiated the template that an error lies in.
int line_of_use(Lines detail, const SourceFile& source) {
  const std::string name = std::filesystem::path(source.compiled_name).filename();
  for (const std::string_view line : detail) {
    if (line.ends_with(name) && contains(line, " at line ")) return number_after(line, " at line ");
  }
  return 0;
}

Finding to_finding(const Diagnostic& diagnostic, Lines detail, const SourceFile& source,
                   Lines source_lines) {
  const bool is_error = diagnostic.severity == Severity::kError;
  Finding finding{.kind = is_error ? Kind::kCompileError : Kind::kCompileWarning,
                  .severity = diagnostic.severity,
                  .message = presentable(diagnostic.message)};
  const bool is_own = is_users(diagnostic, source);
  if (!is_own && diagnostic.line > 0) {
    finding.notes.push_back(
        presentable(fmt::format("the compiler reports it at line {} of {}", diagnostic.line,
                                std::filesystem::path(diagnostic.file).filename().string())));
  }
  const int last_line = int(source_lines.size());
  int line = is_own ? diagnostic.line : line_of_use(detail, source);
  if (diagnostic.message.ends_with("the end of the file") || line > last_line) line = last_line;
  const std::string_view text = line > 0 ? source_lines[line - 1] : "";
  if (line > 0) {
    // After a `#line`, the column may be another line's.
    const bool fits = diagnostic.column > 0 && diagnostic.column <= std::ssize(text) + 1;
    int column = is_own && fits ? diagnostic.column : 0;
    if (is_own && column == 0) column = column_under_caret(detail, text);
    finding.labels.push_back({.where = {source.display_name, line, column}});
  }
  return finding;
}

}  // namespace

std::vector<Finding> read_diagnostics(std::string_view log, const SourceFile& source) {
  const std::vector<std::string_view> lines = split_lines(log);
  const std::vector<std::string_view> source_lines = split_lines(source.text);
  std::vector<Finding> errors;
  std::vector<Finding> warnings;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const std::optional<Diagnostic> diagnostic = read_line(*line);
    if (!diagnostic || !diagnostic->is_shown) continue;
    const bool is_error = diagnostic->severity == Severity::kError;
    if (!is_error && !is_users(*diagnostic, source)) continue;
    const auto end = std::find_if(line + 1, lines.end(), [](std::string_view next) {
      return !next.starts_with(' ') && !next.starts_with('\t');
    });
    (is_error ? errors : warnings)
        .push_back(to_finding(*diagnostic, {line + 1, end}, source, source_lines));
  }
  // Beside an error, warnings are mostly its echoes.
  return errors.empty() ? warnings : errors;
}

}  // namespace cdplab::compile
