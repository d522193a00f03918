#include "base/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace cdplab {
namespace {

/// Each stands before any that it begins with.
constexpr auto kLongOperators = std::to_array<std::string_view>(
    {"<<<", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
     "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::"});

bool is_word_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

/// Also of `1'000` and `1.5e-3f`.
std::size_t number_length(std::string_view text) {
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const char letter = text[end];
    const bool is_exponent_sign =
        (letter == '+' || letter == '-') && (text[end - 1] == 'e' || text[end - 1] == 'E');
    if (!is_word_letter(letter) && letter != '.' && letter != '\'' && !is_exponent_sign) break;
  }
  return end;
}

std::size_t quoted_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return end + 1;
}

/// Of the token, comment or space that @p text starts with. It may reach past the end.
std::size_t piece_length(std::string_view text) {
  if (text.starts_with("//")) return text.find_first_of("\r\n");
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (text[0] >= '0' && text[0] <= '9') return number_length(text);
  if (is_word_letter(text[0])) return std::ranges::find_if_not(text, is_word_letter) - text.begin();
  const auto* found = std::ranges::find_if(
      kLongOperators, [&](std::string_view each) { return text.starts_with(each); });
  return found == kLongOperators.end() ? 1 : found->size();
}

}  // namespace

std::vector<std::string_view> source_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::string_view piece = source.substr(0, piece_length(source));
    source.remove_prefix(piece.size());
    const bool is_space = static_cast<unsigned char>(piece[0]) <= ' ';
    if (!is_space && !piece.starts_with("//") && !piece.starts_with("/*")) tokens.push_back(piece);
  }
  return tokens;
}

}  // namespace cdplab
