#include "execute/host/call_text.hpp"

#include <algorithm>
#include <cctype>

namespace cdplab::execute::host {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

// Without its comment and trailing blanks.
std::string_view code_on_line(std::string_view source, int line) {
  for (; line > 1; --line) {
    const std::size_t end = source.find('\n');
    if (end == kNowhere) return {};
    source.remove_prefix(end + 1);
  }
  source = source.substr(0, source.find('\n'));
  source = source.substr(0, source.find("//"));
  return source.substr(0, source.find_last_not_of(" \t\r") + 1);
}

bool ends_statement(std::string_view code) {
  return code.ends_with(';') || code.ends_with('{') || code.ends_with('}') ||
         code.ends_with("else") || code.ends_with("*/") || code.starts_with('#');
}

// True after the head of an `if` or a loop, and false after a cast.
bool ends_condition(std::string_view code) {
  code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
  const bool is_head =
      code.starts_with("if") || code.starts_with("for") || code.starts_with("while");
  return is_head && code.ends_with(')') &&
         std::ranges::count(code, '(') == std::ranges::count(code, ')');
}

// Whether anything but a semicolon follows the call's closing parenthesis.
bool is_operand(std::string_view call) {
  int depth = 0;
  for (std::size_t at = 0; at < call.size(); ++at) {
    if (call[at] == '(') ++depth;
    if (call[at] == ')' && --depth == 0) {
      const std::size_t next = call.find_first_not_of(" \t", at + 1);
      return next == kNowhere || call[next] != ';';
    }
  }
  return false;
}

}  // namespace

bool discards_result(std::string_view source, int line, std::string_view function) {
  const std::string_view code = code_on_line(source, line);
  const std::size_t at = code.find(std::string(function) + '(');
  if (at == kNowhere || is_operand(code.substr(at))) return false;
  std::string_view before = code.substr(0, at);
  before = before.substr(0, before.find_last_not_of(" \t") + 1);
  while (before.empty() && line > 1) before = code_on_line(source, --line);
  return ends_statement(before) || ends_condition(before);
}

std::string allocated_name(std::string_view source, int line) {
  std::string_view code = code_on_line(source, line);
  const std::size_t call = std::min(code.find("cudaMalloc"), code.find("cudaHostAlloc"));
  if (call == kNowhere || code.find("cuda", call + 1) < code.find(',', call)) return {};
  if (code.find("cudaMalloc", call + 1) != kNowhere) return {};
  code = code.substr(call, code.find(',', call) - call);
  const std::size_t ampersand = code.find('&');
  if (ampersand == kNowhere) return {};
  code.remove_prefix(std::min(code.find_first_not_of("&( ", ampersand), code.size()));
  code = code.substr(0, code.find_last_not_of(") ") + 1);
  const bool is_plain = std::ranges::all_of(
      code, [](char c) { return is_name_character(c) || c == '.' || c == '-' || c == '>'; });
  // A helper's own name for what it returns would stand for many arrays.
  const bool is_returned = source.find("return " + std::string(code) + ';') != kNowhere;
  return is_plain && !is_returned ? std::string(code) : std::string();
}

}  // namespace cdplab::execute::host
