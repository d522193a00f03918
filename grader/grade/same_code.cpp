#include "grade/same_code.hpp"

#include <string>

#include "base/code_tokens.hpp"
#include "compile/source.hpp"

namespace cdplab::grade {
namespace {

std::string joined_tokens(std::string_view source) {
  const std::string text = compile::source_text(source);
  std::string code;
  for (const std::string_view token : code_tokens(text)) code += token;
  return code;
}

}  // namespace

bool same_code(std::string_view left, std::string_view right) {
  return joined_tokens(left) == joined_tokens(right);
}

}  // namespace cdplab::grade
