/// @file
/// Draws one finding, with excerpts of the source.

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

constexpr std::size_t kLongestExcerpt = 160;
constexpr std::size_t kMostEffectsShown = 4;

/// A line of source as it is shown: with spaces for tabs, and nothing that steers a terminal.
std::string excerpt_text(std::string_view raw) {
  std::string text;
  for (const char letter : raw.substr(0, kLongestExcerpt)) {
    text += letter == '\t' ? "    " : std::string(1, letter);
  }
  return printable(text) + (raw.size() > kLongestExcerpt ? "..." : "");
}

std::optional<std::string> source_line(const SourceLocation& where, const SourceLookup& sources) {
  std::optional<std::string> text = sources && where.line > 0 ? sources(where.file) : std::nullopt;
  if (!text || text->find('\0') != std::string::npos) return std::nullopt;
  if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
  std::istringstream lines(*text);
  std::string line;
  for (int number = 0; number < where.line; ++number) {
    if (!std::getline(lines, line)) return std::nullopt;
  }
  line.erase(line.find_last_not_of(" \t\r") + 1);
  return line;
}

/// Where the statements of a function that stands on one line begin and end. The compiler's column
/// for them means nothing.
std::optional<std::pair<std::size_t, std::size_t>> one_line_body(std::string_view code) {
  const std::size_t brace = code.find('{');
  const bool is_function = std::min(code.find("__global__"), code.find("__device__")) < brace;
  if (!is_function || brace == std::string_view::npos || !code.ends_with('}')) return std::nullopt;
  return std::pair(code.find_first_not_of(' ', brace + 1),
                   code.find_last_not_of(' ', code.size() - 2) + 1);
}

std::string location_text(const SourceLocation& where) {
  std::string text = printable(where.file);
  if (where.line > 0) text += fmt::format(":{}", where.line);
  if (where.line > 0 && where.column > 0) text += fmt::format(":{}", where.column);
  return text;
}

class FindingText {
 public:
  FindingText(const Finding& finding, const SourceLookup& sources, const Style& style)
      : finding_(finding),
        places_(places_of(finding)),
        sources_(sources),
        style_(style),
        color_(finding.severity == Severity::kError ? Color::kRed : Color::kYellow) {
    for (const Label& label : places_) {
      gutter_ = std::max(gutter_, std::to_string(label.where.line).size());
    }
  }

  std::string draw() {
    add_heading();
    add_excerpts();
    add_remark("why", finding_.why);
    add_remark("fix", finding_.fix);
    for (const std::string& note : finding_.notes) add_remark("note", note);
    if (finding_.repeats > 0) {
      add_remark("note", fmt::format("the same happens {} more time{}", finding_.repeats,
                                     finding_.repeats == 1 ? "" : "s"));
    }
    add_effects();
    add_remark("replay", finding_.replay, false);
    add_remark("debug", debug_command(finding_), false);
    if (!style_.findings_folder.empty()) {
      add_remark("more", fmt::format("{}/{}.md", style_.findings_folder, kind_name(finding_.kind)),
                 false);
    }
    return text_;
  }

 private:
  void add_heading() {
    const std::string lead =
        fmt::format("{}[{}]: ", severity_name(finding_.severity), kind_name(finding_.kind));
    std::string message = printable(finding_.message);
    if (style_.is_narrow()) {
      message = wrap(lead, message, style_.width).substr(lead.size());
      message.pop_back();
    }
    text_ += paint(lead, color_, style_) + paint(message, Color::kBold, style_) + "\n";
  }

  void add_effects() {
    const std::size_t shown = std::min(finding_.effects.size(), kMostEffectsShown);
    for (const Finding& effect : std::span(finding_.effects).first(shown)) {
      const int line = effect.labels.empty() ? 0 : effect.labels.front().where.line;
      add_remark("effect", fmt::format("{} [{}{}]", effect.message, kind_name(effect.kind),
                                       line == 0 ? "" : fmt::format(", line {}", line)));
    }
    if (shown < finding_.effects.size())
      add_remark("effect", fmt::format("and {} more", finding_.effects.size() - shown));
  }

  void add_row(std::string_view number, const std::string& content) {
    text_ += paint(fmt::format("{:>{}} |", number, gutter_), Color::kBlue, style_);
    text_ += (content.empty() ? "" : " " + content) + "\n";
  }

  void add_excerpts() {
    std::vector<const Label*> shown;
    std::vector<const Label*> elsewhere;
    for (const Label& label : places_) {
      const bool has_excerpt =
          label.where.file == places_.front().where.file && source_line(label.where, sources_);
      (has_excerpt ? shown : elsewhere).push_back(&label);
    }
    if (!places_.empty() && !places_.front().where.file.empty()) {
      text_ += paint(std::string(gutter_, ' ') + "--> ", Color::kBlue, style_) +
               location_text(places_.front().where) + "\n";
    }
    std::ranges::stable_sort(shown, {}, [](const Label* label) { return label->where.line; });
    int previous = 0;
    for (const Label* label : shown) {
      if (previous == 0) add_row("", "");
      add_label(*label, previous);
      previous = label->where.line;
    }
    if (!shown.empty()) add_row("", "");
    for (const Label* label : elsewhere) {
      if (label->text.empty()) continue;
      add_remark("at", (label->where.file.empty() ? "" : location_text(label->where) + ": ") +
                           label->text);
    }
  }

  void add_label(const Label& label, int previous_line) {
    const SourceLocation& where = label.where;
    const std::string line = source_line(where, sources_).value_or("");
    if (previous_line > 0 && where.line == previous_line + 2) {
      add_row(std::to_string(where.line - 1),
              excerpt_text(source_line({where.file, where.line - 1}, sources_).value_or("")));
    } else if (previous_line > 0 && where.line > previous_line + 2) {
      text_ += paint("...", Color::kBlue, style_) + "\n";
    }
    if (where.line != previous_line) add_row(std::to_string(where.line), excerpt_text(line));

    const auto [start, length] = underlined(line, where);
    const bool is_first = &label == &places_.front();
    const Color color = is_first ? color_ : Color::kBlue;
    const std::string marks = std::string(start, ' ') + std::string(length, is_first ? '^' : '-');
    const std::string words = printable(label.text);
    if (words.empty() || gutter_ + marks.size() + words.size() + 4 <= style_.width) {
      add_row("", paint(words.empty() ? marks : marks + " " + words, color, style_));
      return;
    }
    add_row("", paint(marks, color, style_));
    std::istringstream rows(wrap(std::string(start, ' '), words, style_.width - gutter_ - 3));
    for (std::string row; std::getline(rows, row);) add_row("", paint(row, color, style_));
  }

  /// A compiler's column points at a token. Otherwise the statement from there on is meant.
  [[nodiscard]] std::pair<std::size_t, std::size_t> underlined(std::string_view line,
                                                               const SourceLocation& where) const {
    const auto column_at = [&](std::size_t at) {
      return columns_of(excerpt_text(line.substr(0, at)));
    };
    std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
    if (where.column > 0) start = std::clamp(std::size_t(where.column - 1), start, line.size());
    if (finding_.kind == Kind::kCompileError && where.column > 0) return {column_at(start), 1};
    std::string_view code = line.substr(0, line.find(" //", start));
    code = code.substr(0, code.find_last_not_of(' ') + 1);
    if (const auto body = one_line_body(code);
        body && where.column > 0 && finding_.kind != Kind::kCompileWarning) {
      start = body->first;
      code = code.substr(0, body->second);
    }
    return {column_at(start),
            std::max(column_at(code.size()), column_at(start) + 1) - column_at(start)};
  }

  void add_remark(std::string_view name, const std::string& remark, bool wrapped = true) {
    if (remark.empty()) return;
    const std::string lead = fmt::format("{} = {}: ", std::string(gutter_, ' '), name);
    const std::string body = wrapped
                                 ? wrap(lead, printable(remark), style_.width).substr(lead.size())
                                 : printable(remark) + "\n";
    text_ += paint(lead, Color::kBlue, style_) + body;
  }

  const Finding& finding_;
  std::vector<Label> places_;
  const SourceLookup& sources_;
  const Style& style_;
  Color color_;
  std::size_t gutter_ = 2;
  std::string text_;
};

}  // namespace

std::string format_finding(const Finding& finding, const SourceLookup& sources,
                           const Style& style) {
  return FindingText(finding, sources, style).draw();
}

}  // namespace cdplab::report
