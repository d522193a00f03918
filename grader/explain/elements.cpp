#include "explain/elements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cdplab::explain {
namespace {

std::int64_t floor_of(std::int64_t dividend, std::int64_t divisor) {
  return (dividend < 0 ? dividend - divisor + 1 : dividend) / divisor;
}

std::string member_text(const Element& element) {
  return element.member.empty() ? "" : "." + element.member;
}

}  // namespace

Element element_of(const Array& array, std::int64_t index, std::string member) {
  Element element{.array = array.name, .member = std::move(member)};
  element.is_pixel = array.image_width != 0 && index >= 0 &&
                     std::size_t(index) < array.bytes.size() / array.element_bytes;
  const std::vector<std::uint32_t> shape =
      element.is_pixel ? std::vector<std::uint32_t>{0, array.image_width} : array.shape;
  for (std::size_t axis = shape.size(); axis-- > 1;) {
    const std::int64_t extent = std::max<std::int64_t>(shape[axis], 1);
    const std::int64_t outer = floor_of(index, extent);
    element.index.insert(element.index.begin(), index - outer * extent);
    index = outer;
  }
  element.index.insert(element.index.begin(), index);
  return element;
}

Element element_at(const Array& array, std::int64_t offset, std::size_t bytes) {
  const auto size = std::int64_t(array.element_bytes);
  const std::int64_t index = floor_of(offset, size);
  const auto inside = std::size_t(offset - index * size);
  const auto member = std::ranges::find_if(array.members, [&](const Member& each) {
    return each.offset <= inside && inside + bytes <= each.offset + each.bytes;
  });
  return element_of(array, index, member == array.members.end() ? "" : member->name);
}

std::string describe(const Element& element) {
  const bool is_identifier = element.array.find(' ') == std::string::npos;
  if (element.is_pixel) return describe_in_array(element) + " of " + element.array;
  if (is_identifier) return element.array + describe_in_array(element);
  const std::string member = element.member.empty() ? "" : element.member + " of ";
  if (element.index.empty()) return member + element.array;
  return fmt::format("{}element {} of {}", member, fmt::join(element.index, ", "), element.array);
}

std::string describe_in_array(const Element& element) {
  if (element.is_pixel)
    return fmt::format("pixel ({}, {}){}", element.index[1], element.index[0],
                       member_text(element));
  if (element.index.empty()) return member_text(element);
  return fmt::format("[{}]{}", fmt::join(element.index, "]["), member_text(element));
}

}  // namespace cdplab::explain
