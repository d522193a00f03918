/// @file
/// Fits a lab author's own sentence into a finding.
#pragma once

#include <cctype>
#include <string>

namespace cdplab::grade {

/// A fix follows a colon, so it opens in lower case, unless a name such as `CUDA` opens it.
[[nodiscard]] inline std::string as_advice(std::string sentence) {
  const std::size_t word_end = sentence.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  if (word_end != std::string::npos && sentence[word_end] == ' ') {
    sentence[0] = char(std::tolower(static_cast<unsigned char>(sentence[0])));
  }
  return sentence;
}

}  // namespace cdplab::grade
