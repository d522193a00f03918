#include "lms/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  Row next_row() {
    Row row{.line = line_};
    row.cells.push_back(next_cell(row));
    while (take(separator_)) row.cells.push_back(next_cell(row));
    take('\r');
    take('\n');
    ++line_;
    return row;
  }

 private:
  bool take(char expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string take_until(std::string_view stops) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(text.size());
    line_ += int(std::ranges::count(text, '\n'));
    return std::string(text);
  }

  std::string next_cell(Row& row) {
    std::string cell;
    const std::size_t start = rest_.find_first_not_of(' ');
    if (start != std::string_view::npos && rest_[start] == '"') {
      rest_.remove_prefix(start + 1);
      while (true) {
        cell += take_until("\"");
        row.open_quote = !take('"');
        if (!take('"')) break;
        cell += '"';
      }
    }
    return cell + take_until(std::string{separator_, '\r', '\n'});
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

// Takes the marks out of `1 000` and `1,000`. False if one stands elsewhere, as in `8 5`.
bool ungroup(std::string& whole, char mark) {
  const Words groups = split(whole, mark);
  whole = join(groups, "");
  return std::all_of(groups.begin() + 1, groups.end(),
                     [](const std::string& group) { return group.size() == 3; });
}

}  // namespace

std::vector<Row> parse_csv(std::string_view text, char separator) {
  std::vector<Row> rows;
  for (CsvReader reader(text, separator); !reader.done();) {
    Row row = reader.next_row();
    if (!tidy(join(row.cells, "")).empty()) rows.push_back(std::move(row));
  }
  return rows;
}

std::string csv_line(const Cells& cells, char separator, bool quote_all) {
  Cells written;
  for (const std::string& cell : cells) {
    const bool quote =
        quote_all || cell.find_first_of(std::string{separator, '"', '\r', '\n'}) != cell.npos;
    written.push_back(quote ? '"' + join(split(cell, '"'), "\"\"") + '"' : cell);
  }
  return join(written, {&separator, 1}) + "\r\n";
}

std::string text_cell(std::string_view text) {
  const std::string cell = tidy(text);
  return cell.find_first_of("=+-@") == 0 ? '\'' + cell : cell;
}

std::optional<double> parse_number(std::string_view cell) {
  std::string text = tidy(cell);
  if (text.find_first_not_of("0123456789.,- ") != text.npos) return std::nullopt;
  const std::size_t last = text.find_last_of(".,");
  std::string whole = text.substr(0, last);
  if (!ungroup(whole, ' ')) return std::nullopt;
  if (last != text.npos) {
    const std::string fraction = text.substr(last + 1);
    const char group_mark = text[last] == '.' ? ',' : '.';
    const bool could_be_a_group = fraction.size() == 3 && whole != "0" && !holds(whole, group_mark);
    if (could_be_a_group || !ungroup(whole, group_mark)) return std::nullopt;
    whole += '.' + fraction;
  }
  text = whole;
  double value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return value;
}

std::string format_number(double value, char decimal_mark) {
  std::string text = fmt::format("{}", std::round(value * 100) / 100);
  std::ranges::replace(text, '.', decimal_mark);
  return text;
}

bool same_mark(double a, double b) { return std::round(a * 100) == std::round(b * 100); }

}  // namespace cdplab::lms
