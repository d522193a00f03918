#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/errors.hpp"
#include "compile/source.hpp"
#include "compile/text.hpp"
#include "course/data_file.hpp"

namespace cdplab::course {
namespace {

std::string_view without_padding(std::string_view cell) {
  constexpr std::string_view kPadding = " \t\"";
  cell.remove_prefix(std::min(cell.find_first_not_of(kPadding), cell.size()));
  return cell.substr(0, cell.find_last_not_of(kPadding) + 1);
}

std::string_view without_comment(std::string_view line) { return line.substr(0, line.find('#')); }

/// A spreadsheet writes one in place of a number, and it would pass for the start of a comment.
std::string_view spreadsheet_error_in(std::string_view line) {
  const std::string_view comment = line.substr(without_comment(line).size());
  for (const std::string_view error :
       {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!"}) {
    if (comment.starts_with(error)) return error;
  }
  return {};
}

/// The last row with a digit decides, since a title may hold anything. A comma that is no
/// separator is a decimal comma.
char separator_in(const std::vector<std::string_view>& lines) {
  for (std::size_t index = lines.size(); index-- > 0;) {
    const std::string_view line = without_comment(lines[index]);
    if (line.find_first_of("0123456789") == std::string_view::npos) continue;
    if (compile::contains(line, ";")) return ';';
    if (compile::contains(line, "\t") && !compile::contains(line, ",\t")) return '\t';
    return compile::contains(line, ",") ? ',' : ' ';
  }
  return ' ';
}

std::vector<std::string_view> cells_in(std::string_view line, char separator) {
  std::vector<std::string_view> cells;
  while (!line.empty()) {
    const std::size_t first = std::min(line.find_first_not_of(' '), line.size() - 1);
    const std::size_t from = line[first] == '"' ? line.find('"', first + 1) : 0;
    const std::size_t end =
        separator == ' ' ? line.find_first_of(" \t", from) : line.find(separator, from);
    const std::string_view cell = without_padding(line.substr(0, end));
    if (!cell.empty() || separator != ' ') cells.push_back(cell);
    line.remove_prefix(end == std::string_view::npos ? line.size() : end + 1);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> number_in_cell(std::string_view cell) {
  std::string text(cell.starts_with('+') ? cell.substr(1) : cell);
  std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// `1,000` is one or a thousand.
bool may_group_digits(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  const std::size_t first = cell.find_first_not_of("+-");
  return comma != std::string_view::npos && cell.size() - comma == 4 && comma - first <= 3 &&
         cell[first] != '0';
}

}  // namespace

Values read_number_text(const FoundFile& file) {
  const std::string text = compile::source_text(file.content);
  const std::vector<std::string_view> lines = compile::split_lines(text);
  const char separator = separator_in(lines);
  Values values;
  std::uint32_t rows = 0;
  std::size_t widest = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const auto refuse = [&](const std::string& cause) {
      throw InputError(fmt::format("{}:{}: {}", file.path, index + 1, cause));
    };
    if (const std::string_view error = spreadsheet_error_in(lines[index]); !error.empty()) {
      refuse(fmt::format("{} is a spreadsheet's error, not a number", error));
    }
    const std::vector<std::string_view> cells = cells_in(without_comment(lines[index]), separator);
    const auto is_number = [](std::string_view cell) { return number_in_cell(cell).has_value(); };
    if (cells.empty() ||
        (rows == 0 && 2 * std::ranges::count_if(cells, is_number) < std::ssize(cells))) {
      continue;
    }
    for (const std::string_view cell : cells) {
      const std::optional<double> number = number_in_cell(cell);
      if (!number) refuse(fmt::format("\"{:.40}\" is not a number", compile::presentable(cell)));
      if (may_group_digits(cell)) {
        refuse(
            fmt::format("the comma in {} may mark decimals or thousands; write a point, or "
                        "no mark",
                        cell));
      }
      values.numbers.push_back(number.value_or(0));
    }
    if (std::ssize(values.numbers) > kMaxElements) {
      refuse(fmt::format("the file holds more than {} numbers", kMaxElements));
    }
    ++rows;
    widest = std::max(widest, cells.size());
  }
  if (rows == 0) throw InputError(file.path + ": there is no row of numbers in it");
  if (rows > 1 && widest > 1 && rows * widest == values.numbers.size()) {
    values.shape = {rows, std::uint32_t(widest)};
  }
  return values;
}

}  // namespace cdplab::course
