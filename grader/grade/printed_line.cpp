#include "grade/printed_line.hpp"

namespace cdplab::grade {

std::vector<Line> lines_of(const Run& run) {
  std::vector<Line> lines;
  for (const Printed& call : run.output) {
    for (std::string_view rest = call.text; !rest.empty();) {
      const std::size_t end = rest.find('\n');
      const bool ended = end != std::string_view::npos;
      lines.push_back({rest.substr(0, end), &call, ended});
      rest.remove_prefix(ended ? end + 1 : rest.size());
    }
  }
  return lines;
}

}  // namespace cdplab::grade
