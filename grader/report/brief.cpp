#include "report/brief.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

std::string brief_line(const SourceLocation& where, const char* level, const std::string& text) {
  return fmt::format("{}:{}:{}: {}: {}\n", printable(where.file), std::max(where.line, 1),
                     std::max(where.column, 1), level, printable(text));
}

}  // namespace

std::string format_brief(std::span<const Finding> findings, const std::string& file) {
  std::string text;
  for (const Finding& finding : findings) {
    std::vector<Label> places = places_of(finding);
    std::erase_if(places, [](const Label& place) { return place.where.file.empty(); });
    const SourceLocation first = places.empty() ? SourceLocation{file} : places.front().where;
    text += brief_line(first, severity_name(finding.severity),
                       fmt::format("{} [{}]", finding.message, kind_name(finding.kind)));
    for (const Label& place : places) {
      if (!place.text.empty()) text += brief_line(place.where, "note", place.text);
    }
    if (!finding.fix.empty()) text += brief_line(first, "note", "fix: " + finding.fix);
  }
  return text;
}

}  // namespace cdplab::report
