#include "sim/decode/names.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace cdplab::sim {
namespace {

constexpr std::size_t kLongestName = 200;

/// A `static` symbol is given the prefix `__nv_static_N_` and N letters that identify its file.
std::string without_static_prefix(std::string_view symbol) {
  constexpr std::string_view kPrefix = "__nv_static_";
  std::size_t length = 0;
  if (symbol.starts_with(kPrefix)) {
    const char* end = std::from_chars(symbol.begin() + kPrefix.size(), symbol.end(), length).ptr;
    symbol.remove_prefix(std::min(std::size_t(end - symbol.begin()) + length + 2, symbol.size()));
  }
  return std::string(symbol);
}

/// Each `S_`, `S0_` or `T_` repeats an earlier part, so each may double the demangled length.
bool may_explode(std::string_view mangled) {
  constexpr int kMostReferences = 24;
  int references = 0;
  bool is_in_reference = false;
  for (const char letter : mangled) {
    if (letter == '_' && is_in_reference) ++references;
    const bool is_index = std::isdigit(letter & 0x7f) != 0 || std::isupper(letter & 0x7f) != 0;
    is_in_reference = letter == 'S' || letter == 'T' || (is_in_reference && is_index);
  }
  return references > kMostReferences;
}

/// The names that a mangled symbol starts with, such as `cub::Reduce`, without their arguments.
std::string leading_names(std::string_view mangled) {
  std::string names;
  mangled.remove_prefix(std::min(mangled.find_first_of("0123456789"), mangled.size()));
  for (std::size_t length = 0;; mangled.remove_prefix(length)) {
    const auto [end, error] = std::from_chars(mangled.begin(), mangled.end(), length);
    mangled.remove_prefix(std::size_t(end - mangled.begin()));
    if (error != std::errc{} || length > mangled.size()) return names;
    names.append(names.empty() ? "" : "::").append(mangled.substr(0, length));
  }
}

std::string demangled_whole(const std::string& mangled) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  return text == nullptr ? mangled : text.get();
}

/// Each grid and each block's shared variable keeps a copy of its name.
std::string shortened(std::string name) {
  if (name.size() > kLongestName) name.replace(kLongestName, std::string::npos, "...");
  return name;
}

std::string demangled(const std::string& symbol) {
  std::string mangled = without_static_prefix(symbol);
  if (!mangled.starts_with("_Z")) return mangled;
  constexpr std::size_t kLongestSymbol = 2048;
  mangled.resize(std::min(mangled.size(), kLongestSymbol));
  std::string name = may_explode(mangled) ? leading_names(mangled) : demangled_whole(mangled);
  if (name.empty()) name = mangled;
  for (const char* invented : {"(anonymous namespace)", "_INTERNAL_", "_GLOBAL__N_"}) {
    for (std::size_t start = 0; (start = name.find(invented, start)) < kLongestSymbol;) {
      const std::size_t end = name.find("::", start);
      if (end == std::string::npos) break;
      name.erase(start, end + 2 - start);
    }
  }
  return name;
}

}  // namespace

std::string function_name(const std::string& symbol) {
  constexpr std::string_view kDeviceRuntime = "__cudaCDP2";
  if (symbol.starts_with(kDeviceRuntime))
    return shortened("cuda" + symbol.substr(kDeviceRuntime.size()));
  std::string name = demangled(symbol);
  int depth = 0;
  for (std::size_t i = name.ends_with(')') ? name.size() : 0; i-- > 0;) {
    depth += name[i] == ')' ? 1 : name[i] == '(' ? -1 : 0;
    if (depth == 0) {
      name.resize(i);
      break;
    }
  }
  constexpr std::string_view kResult = "void ";
  return shortened(name.starts_with(kResult) ? name.substr(kResult.size()) : name);
}

std::string variable_name(const std::string& symbol) {
  if (symbol.starts_with("$str") || symbol.starts_with("__unnamed")) return {};
  const std::string name = demangled(symbol.substr(0, symbol.find('$', 1)));
  const std::size_t scope = name.rfind("::");
  return shortened(scope == std::string::npos ? name : name.substr(scope + 2));
}

}  // namespace cdplab::sim
