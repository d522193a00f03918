#include "base/code_tokens.hpp"

#include <algorithm>
#include <cctype>

namespace cdplab {
namespace {

std::size_t literal_length(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') {
    end += rest[end] == '\\' ? 2 : 1;
  }
  return end + 1;
}

std::size_t word_length(std::string_view rest) {
  const bool is_number = rest[0] >= '0' && rest[0] <= '9';  // Such as 1'000.
  const auto is_inside = [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || (is_number && letter == '\'');
  };
  return std::size_t(std::ranges::find_if_not(rest, is_inside) - rest.begin());
}

std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("//")) return rest.find_first_of("\r\n");
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size()) + 2;
  if (rest[0] == '"' || rest[0] == '\'') return literal_length(rest);
  return std::max<std::size_t>(word_length(rest), 1);
}

}  // namespace

std::vector<std::string_view> code_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    source.remove_prefix(token.size());
    const bool is_comment = token.starts_with("//") || token.starts_with("/*");
    if (token[0] > ' ' && token[0] <= '~' && !is_comment) tokens.push_back(token);
  }
  return tokens;
}

std::string joined_tokens(std::string_view source) {
  std::string code;
  for (const std::string_view token : code_tokens(source)) code += token;
  return code;
}

}  // namespace cdplab
