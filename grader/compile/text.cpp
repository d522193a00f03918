#include "compile/text.hpp"

#include <cxxabi.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>

namespace cdplab::compile {

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

int number_after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  int number = 0;
  if (at != std::string_view::npos) {
    std::from_chars(text.data() + at + marker.size(), text.data() + text.size(), number);
  }
  return number;
}

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t start = text.find(open);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + open.size());
  return contains(text, close) ? text.substr(0, text.find(close)) : std::string_view();
}

std::string presentable(std::string_view bytes) {
  constexpr std::size_t kLongest = 400;
  std::string text;
  icu::UnicodeString::fromUTF8(bytes.substr(0, kLongest)).toUTF8String(text);
  return bytes.size() > kLongest ? text + "..." : text;
}

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

std::string bare_name(const std::string& symbol) {
  // nvcc puts a prefix before the mangled name of a static kernel.
  const bool prefixed = symbol.starts_with("__nv_static_") && contains(symbol, "__Z");
  std::string name = demangled(prefixed ? symbol.substr(symbol.rfind("__Z") + 1) : symbol);
  constexpr std::string_view kAnonymous = "(anonymous namespace)";
  if (contains(name, kAnonymous)) name.erase(0, name.find(kAnonymous) + kAnonymous.size());
  name = name.substr(0, name.find_first_of("<("));
  return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace cdplab::compile
