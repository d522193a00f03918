/// @file
/// Writes commands for people to paste, or for a script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cdplab {

/// A word that a shell reads back unchanged.
[[nodiscard]] inline std::string shell_word(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
  if (!word.empty() && word.find_first_not_of(kPlain) == word.npos) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

/// The words as one line for a shell, quoted where they need it.
[[nodiscard]] inline std::string shell_words(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace cdplab
