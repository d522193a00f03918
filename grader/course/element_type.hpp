/// @file
/// What one element of a lab's array is made of: a number, a vector type or a plain struct.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "course/number_type.hpp"

namespace cdplab::course {

/// One number of an element. A plain number is a single field with no name.
struct Field {
  std::string name;  ///< `x`, `control[1].y`
  std::size_t offset = 0;
  NumberType type;
};

/// An array's numbers are counted field by field: number 5 of a `float2*` is element 2's `y`.
struct ElementType {
  std::vector<Field> fields = {Field()};
  std::size_t bytes = 4;
  std::size_t alignment = 4;
  std::size_t end_of_members = 0;  ///< Of a struct, without its padding at the end.

  [[nodiscard]] bool is_number() const { return fields.front().name.empty(); }
  [[nodiscard]] std::size_t numbers_in(const Bytes& array) const {
    return array.size() / bytes * fields.size();
  }
  [[nodiscard]] const Field& field_of(std::size_t number) const {
    return fields[number % fields.size()];
  }
  [[nodiscard]] std::uint64_t bits_at(const Bytes& array, std::size_t number) const;
  [[nodiscard]] double value_at(const Bytes& array, std::size_t number) const;
  [[nodiscard]] std::string text_at(const Bytes& array, std::size_t number) const;

  /// Padding is zero.
  /// @param numbers Whole elements, each number one that its field holds.
  [[nodiscard]] Bytes encode(std::span<const double> numbers) const;
  /// For Array::members.
  [[nodiscard]] std::vector<Member> members() const;

  /// Adds a member to a struct, where C++ would put it.
  /// @param length Of a member that is an array.
  void append(const std::string& name, const ElementType& type, std::optional<std::size_t> length);

  [[nodiscard]] static ElementType empty_struct() { return {{}, 0, 1}; }
};

/// @param name As in CUDA C++: `unsigned char`, `float`, `float4`, `int2`.
[[nodiscard]] std::optional<ElementType> built_in_type_named(std::string_view name);

}  // namespace cdplab::course
