#include "lms/source_text.hpp"

#include <utility>

#include "base/code_tokens.hpp"

namespace cdplab::lms {
namespace {

// Dropping every byte outside ASCII makes UTF-16 and byte order marks disappear too.
std::string ascii_only(std::string_view source) {
  std::string text(source);
  std::erase_if(text, [](char c) { return c == '\0' || static_cast<unsigned char>(c) > 127; });
  return text;
}

}  // namespace

std::string bare_code(std::string_view source) { return joined_tokens(ascii_only(source)); }

std::vector<std::string> kernels_defined(std::string_view source) {
  std::vector<std::string> defined;
  std::vector<std::string> in_head;
  std::string_view previous;
  std::string_view before_previous;
  bool global = false;
  bool device = false;
  const std::string text = ascii_only(source);
  for (const std::string_view token : code_tokens(text)) {
    if (token == "__global__") global = true;
    if (token == "__device__") device = true;
    const bool may_be_entry = global || (before_previous == "void" && !device);
    if (token == "(" && may_be_entry) in_head.emplace_back(previous);
    if (token == "{") defined.insert(defined.end(), in_head.begin(), in_head.end());
    if (token == "{" || token == ";") {
      global = device = false;
      in_head.clear();
    }
    before_previous = std::exchange(previous, token);
  }
  return defined;
}

}  // namespace cdplab::lms
