// Separated values: what is read can be written and read again, and no text becomes a formula.
#include "lms/csv.hpp"

#include <cmath>

#include "target.hpp"

namespace cdplab::lms {
namespace {

using fuzz::require;

void check_cell(const std::string& cell) {
  const std::string shown = text_cell(cell);
  require(shown.find_first_of("=+-@ ") != 0, "a text cell does not start a formula");
  require(shown.find_first_of("\t\r\n") == shown.npos, "a text cell is one line");

  const std::optional<double> number = parse_number(cell);
  if (!number) return;
  require(std::isfinite(*number), "a number is finite");
  if (std::abs(*number) > 1e9) return;
  for (const char decimal_mark : {'.', ','}) {
    const std::optional<double> again = parse_number(format_number(*number, decimal_mark));
    require(again && same_mark(*again, *number), "a written number reads as the same mark");
  }
}

void check_table(std::string_view text, char separator) {
  int line = 0;
  for (const Row& row : parse_csv(text, separator)) {
    require(row.line > line, "rows start on rising lines");
    line = row.line;
    for (const bool quote_all : {false, true}) {
      const std::vector<Row> again =
          parse_csv(csv_line(row.cells, separator, quote_all), separator);
      require(again.size() == 1 && again[0].cells == row.cells && !again[0].open_quote,
              "a written row reads as the same cells");
    }
    for (const std::string& cell : row.cells) check_cell(cell);
  }
}

void try_csv(std::string_view input) {
  for (const char separator : {',', ';', '\t'}) {
    check_table(input, separator);
  }
}

const fuzz::Target kCsvTarget("csv", try_csv);

}  // namespace
}  // namespace cdplab::lms
