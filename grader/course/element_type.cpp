#include "course/element_type.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace cdplab::course {
namespace {

std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

ElementType element_of(const NumberType& number) {
  return {{{.type = number}}, number.bytes, number.bytes};
}

}  // namespace

std::uint64_t ElementType::bits_at(const Bytes& array, std::size_t number) const {
  const Field& field = field_of(number);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &array.at(number / fields.size() * bytes + field.offset), field.type.bytes);
  return bits;
}

double ElementType::value_at(const Bytes& array, std::size_t number) const {
  return field_of(number).type.value_of(bits_at(array, number));
}

std::string ElementType::text_at(const Bytes& array, std::size_t number) const {
  return field_of(number).type.text_of(bits_at(array, number));
}

Bytes ElementType::encode(std::span<const double> numbers) const {
  Bytes encoded(numbers.size() / fields.size() * bytes);
  for (std::size_t start = 0; !numbers.empty(); start += bytes) {
    for (const Field& field : fields) {
      const std::uint64_t bits = field.type.bits_for(numbers.front());
      std::memcpy(&encoded[start + field.offset], &bits, field.type.bytes);
      numbers = numbers.subspan(1);
    }
  }
  return encoded;
}

std::vector<Member> ElementType::members() const {
  std::vector<Member> places;
  if (is_number()) return places;
  for (const Field& field : fields) places.push_back({field.name, field.offset, field.type.bytes});
  return places;
}

void ElementType::append(const std::string& name, const ElementType& type,
                         std::optional<std::size_t> length) {
  std::size_t offset = rounded_up(end_of_members, type.alignment);
  for (std::size_t index = 0; index < length.value_or(1); ++index, offset += type.bytes) {
    const std::string outer = length ? fmt::format("{}[{}]", name, index) : name;
    for (const Field& inner : type.fields) {
      fields.push_back({type.is_number() ? outer : fmt::format("{}.{}", outer, inner.name),
                        offset + inner.offset, inner.type});
    }
  }
  end_of_members = offset;
  alignment = std::max(alignment, type.alignment);
  bytes = rounded_up(offset, alignment);
}

std::optional<ElementType> built_in_type_named(std::string_view name) {
  if (const std::optional<NumberType> number = number_type_named(name)) return element_of(*number);
  static const std::map<std::string_view, std::string_view> kComponents = {
      {"char", "signed char"},
      {"uchar", "unsigned char"},
      {"short", "short"},
      {"ushort", "unsigned short"},
      {"int", "int"},
      {"uint", "unsigned"},
      {"longlong", "long long"},
      {"ulonglong", "unsigned long long"},
      {"float", "float"},
      {"double", "double"}};
  if (name.empty() || name.back() < '1' || name.back() > '4') return std::nullopt;
  const auto component = kComponents.find(name.substr(0, name.size() - 1));
  if (component == kComponents.end()) return std::nullopt;

  const ElementType part = *built_in_type_named(component->second);
  ElementType vector = ElementType::empty_struct();
  for (const char axis : std::string_view("xyzw").substr(0, std::size_t(name.back() - '0'))) {
    vector.append({axis}, part, std::nullopt);
  }
  constexpr std::size_t kWidestLoad = 16;
  if (vector.fields.size() != 3) vector.alignment = std::min(vector.bytes, kWidestLoad);
  return vector;
}

}  // namespace cdplab::course
