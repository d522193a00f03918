#include "analysis/pointee.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cdplab::analysis {

Pointee Pointee::of(const sim::Region& region) {
  Pointee pointee{region.name, region.start, region.element_bytes};
  if (!pointee.name.empty()) return pointee;
  pointee.name = fmt::format("{} #{}",
                             region.kind == sim::RegionKind::kHeap       ? "heap block"
                             : region.kind == sim::RegionKind::kConstant ? "literal"
                                                                         : "allocation",
                             region.id);
  return pointee;
}

std::optional<std::int64_t> Pointee::element_at(sim::Address address,
                                                std::size_t target_bytes) const {
  const auto size =
      std::max<std::int64_t>(std::int64_t(element_bytes != 0 ? element_bytes : target_bytes), 1);
  const auto offset = std::int64_t(address - start);
  return offset % size == 0 ? std::optional(offset / size) : std::nullopt;
}

std::string Pointee::describe(sim::Address address, std::size_t target_bytes) const {
  const std::string array = name.find(' ') == std::string::npos ? name : "(" + name + ")";
  if (const std::optional<std::int64_t> element = element_at(address, target_bytes))
    return fmt::format("&{}[{}]", array, *element);
  return fmt::format("(char*){} + {}", array, std::int64_t(address - start));
}

std::string describe_other_pointer(sim::Address address) {
  if (address == 0) return "nullptr";
  switch (sim::window_of(address)) {
    case sim::Window::kHost: return "<not device memory>";
    case sim::Window::kShared: return "<shared memory>";
    case sim::Window::kLocal: return "<local memory>";
    case sim::Window::kArguments: return "<an argument>";
    case sim::Window::kFunction: return "<function>";
    case sim::Window::kStream: return "<stream>";
    case sim::Window::kEvent: return "<event>";
    case sim::Window::kGraph: return "<graph>";
    default: return "<invalid pointer>";
  }
}

}  // namespace cdplab::analysis
