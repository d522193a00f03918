/// @file
/// Cuts text to the size of a terminal.

#include <algorithm>
#include <sstream>
#include <vector>

#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

/// A long line takes several. Our own colours take no room.
std::size_t rows_of(std::string line, std::size_t columns) {
  for (std::size_t start = 0; (start = line.find('\x1b')) != std::string::npos;)
    line.erase(start, std::min(line.find('m', start), line.size() - 1) + 1 - start);
  return std::max<std::size_t>((columns_of(line) + columns - 1) / columns, 1);
}

}  // namespace

std::string fit_window(const std::string& text, const std::string& footer, Window window) {
  std::size_t room = window.rows - std::min(window.rows, rows_of(footer, window.columns));
  std::istringstream lines(text);
  std::string fitted;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t rows = rows_of(line, window.columns);
    if (rows >= room) {  // One row is kept, to say that there is more or else to stay blank.
      if (room > 0) fitted += "...";
      break;
    }
    fitted += line + "\n";
    room -= rows;
  }
  return fitted + std::string(room, '\n') + footer;
}

}  // namespace cdplab::report
