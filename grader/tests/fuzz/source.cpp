// A student's source, through all that decodes or scans it before a compiler does.
#include "compile/source.hpp"

#include <algorithm>

#include "compile/nvcc_fallback.hpp"
#include "compile/text.hpp"
#include "execute/host/call_text.hpp"
#include "lms/source_text.hpp"
#include "lms/text.hpp"
#include "target.hpp"

namespace cdplab {
namespace {

using fuzz::require;

void check_decoding(std::string_view bytes, const std::string& text) {
  require(!lms::holds(text, '\r') && !text.starts_with("\xef\xbb\xbf"), "a source has one form");
  if (compile::why_not_source(text, "a.cu") || lms::decode(bytes, {}) != bytes) return;
  const std::string on_windows = lms::join(lms::split(text, '\n'), "\r\n");
  for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE"}) {
    const std::string saved = lms::encode(on_windows, {encoding, true});
    require(compile::source_text(saved) == text, "the encoding and line ends do not matter");
  }
}

void check_calls(const std::string& text) {
  const int lines = std::min(int(compile::split_lines(text).size()), 20);
  for (int line = 0; line <= lines + 1; ++line) {
    require(compile::contains(text, execute::host::allocated_name(text, line)),
            "a name is the user's");
    require(!execute::host::discards_result(text, line, "f") || compile::contains(text, "f("),
            "a discarded result has a call");
  }
}

/// No scanner may lose its place in a literal, whatever that holds.
void check_literals(const std::string& text) {
  std::string literals = "\"";
  std::string characters;
  for (const char letter : text) {
    if (letter < ' ' || letter > '~') continue;
    const std::string escaped = std::string(letter == '\\' || letter == '\'', '\\') + letter;
    literals += letter == '"' ? "\\\"" : escaped;
    characters += ", '" + escaped + "'";
  }
  const std::string code = "auto a = f(" + literals + '"' + characters + "); ";
  require(compile::depends_on_compiler(code + "using namespace std;"), "std after a literal");
  require(compile::may_not_link(code + "asm();", {}), "asm after a literal");
  require(lms::kernels_defined(code + "__global__ void k() {}") == lms::Words{"k"},
          "a kernel after a literal");
}

void try_source(std::string_view bytes) {
  const std::string text = compile::source_text(bytes);
  check_decoding(bytes, text);
  check_calls(text);
  check_literals(text);
  const std::string code = lms::bare_code(bytes);
  for (const std::string& kernel : lms::kernels_defined(bytes)) {
    require(compile::contains(code, kernel + '('), "a kernel's name is in the code");
  }
  require(!compile::may_call_kernel(text, {}), "a module without kernels calls none");
  require(!compile::may_not_link(text, {}) || compile::contains(text, "asm"), "no false doubt");
}

const fuzz::Target kSourceTarget("source", try_source);

}  // namespace
}  // namespace cdplab
