/// @file
/// Reads the comments by which a test program says what must be found in it.
#pragma once

#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include "model/finding.hpp"

namespace cdplab::scratch {

struct Mark {
  int line = 0;
  std::string words;  ///< What follows the colon.
};

/// The comments `// NAME` and `// NAME: words`.
inline std::vector<Mark> marks_in(const std::string& source, const std::string& name) {
  std::vector<Mark> marks;
  std::istringstream lines(source);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    const std::size_t at = line.find("// " + name);
    if (at == std::string::npos) continue;
    const std::size_t colon = line.find(": ", at);
    marks.push_back({number, colon == std::string::npos ? "" : line.substr(colon + 2)});
  }
  return marks;
}

inline std::string text_of(const Finding& finding) {
  std::string text = finding.message + "\n" + finding.why + "\n" + finding.fix;
  for (const Label& label : places_of(finding)) text += "\n" + label.text;
  for (const std::string& note : finding.notes) text += "\n" + note;
  return text;
}

/// Whether a finding matches the regular expression of each `// SAYS:` in @p source.
inline bool says_what_is_marked(const Finding& finding, const std::string& source) {
  for (const Mark& mark : marks_in(source, "SAYS")) {
    if (!std::regex_search(text_of(finding), std::regex(mark.words))) return false;
  }
  return true;
}

}  // namespace cdplab::scratch
