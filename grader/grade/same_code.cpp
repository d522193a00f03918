#include "grade/same_code.hpp"

#include "base/code_tokens.hpp"
#include "compile/source.hpp"

namespace cdplab::grade {

bool same_code(std::string_view left, std::string_view right) {
  return joined_tokens(compile::source_text(left)) == joined_tokens(compile::source_text(right));
}

}  // namespace cdplab::grade
