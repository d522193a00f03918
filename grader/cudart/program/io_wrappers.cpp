#include "cudart/program/io_wrappers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cdplab::cudart {
namespace {

/// The arguments are called `a` to `e`.
struct IoFunction {
  std::string_view symbol;
  std::string_view buffer = "b";
  std::string_view bytes = "c";
};

constexpr auto kIoFunctions = std::to_array<IoFunction>({
    {"read"},
    {"write"},
    {"pread"},
    {"pwrite"},
    {"pread64"},
    {"pwrite64"},
    {"recv"},
    {"send"},
    {"__read_chk"},
    {"_ZNSi4readEPcl"},    // std::istream::read
    {"_ZNSo5writeEPKcl"},  // std::ostream::write
    {"fread", "a", "b * c"},
    {"fwrite", "a", "b * c"},
    {"__fread_chk", "a", "c * d"},
});

}  // namespace

std::optional<std::string> io_wrapper(std::string_view symbol) {
  const auto* function = std::ranges::find(kIoFunctions, symbol, &IoFunction::symbol);
  if (function == kIoFunctions.end()) return std::nullopt;
  return fmt::format(
      "long plain_{0}(long, long, long, long, long) __asm__(\"{0}\");\n"
      "long __wrap_{0}(long a, long b, long c, long d, long e) {{\n"
      "  if ({1} != 0 && {2} > 0) (void)*(volatile char*){1};\n"
      "  return plain_{0}(a, b, c, d, e);\n"
      "}}\n",
      symbol, function->buffer, function->bytes);
}

}  // namespace cdplab::cudart
