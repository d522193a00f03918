#include "grade/checks/output_matching.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cdplab::grade {

std::string without_numbers(std::string_view text) {
  std::string form(text.size(), '#');
  std::size_t size = 0;
  bool in_number = false;
  for (const char letter : text) {
    const bool is_digit = letter >= '0' && letter <= '9';
    if (is_digit && !in_number && size > 0 && form[size - 1] == '-') --size;
    if (!is_digit || !in_number) form[size++] = is_digit ? '#' : letter;
    in_number = is_digit;
  }
  form.resize(size);
  return form;
}

std::set<std::string> forms_of(const std::vector<std::string>& lines) {
  std::set<std::string> forms;
  for (const std::string& line : lines) forms.insert(without_numbers(line));
  return forms;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 120;
  return fmt::format("\"{}\"{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

Finding at_line(const Evidence& evidence, const Line& line, std::string message) {
  Finding finding{.kind = Kind::kWrongOutput, .message = std::move(message)};
  evidence.point(finding, line.call->site, line.call->thread, "prints it here");
  return finding;
}

std::optional<Finding> find_unended_line(const Evidence& evidence, const std::vector<Line>& lines) {
  const auto piece = std::ranges::find(lines, false, &Line::ended);
  if (piece == lines.end()) return std::nullopt;
  Finding finding = at_line(
      evidence, *piece, fmt::format("a printf leaves {} without a line end", quote(piece->text)));
  finding.why =
      "each printf call arrives in one piece, but another thread's output may land between two "
      "calls.";
  finding.fix =
      "print each line with one call that ends in \\n. A part that varies can go in through %s. If "
      "this is debugging output, remove it.";
  finding.repeats = std::ranges::count(lines, false, &Line::ended) - 1;
  return finding;
}

Finding debugging_line(const Evidence& evidence, const Line& line) {
  Finding finding =
      at_line(evidence, line,
              fmt::format("the extra line {} looks like debugging output", quote(line.text)));
  finding.why = "this lab compares everything that is printed.";
  finding.fix = "remove the line once you no longer need it.";
  return finding;
}

}  // namespace cdplab::grade
