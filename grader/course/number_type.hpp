/// @file
/// The types that a lab's scalars and array elements can have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/job.hpp"

namespace cdplab::course {

struct NumberType {
  enum class Family { kSigned, kUnsigned, kFloat };
  Family family = Family::kSigned;
  std::size_t bytes = 4;

  [[nodiscard]] bool holds(double value) const;
  /// @param value One that the type holds().
  [[nodiscard]] std::uint64_t bits_for(double value) const;

  /// An element's bytes, as in ArrayAccess::value.
  [[nodiscard]] std::uint64_t bits_at(const Bytes& array, std::size_t index) const;
  [[nodiscard]] double value_of(std::uint64_t bits) const;
  /// Exact, also for 64-bit integers.
  [[nodiscard]] std::string text_of(std::uint64_t bits) const;

  bool operator==(const NumberType&) const = default;
};

/// @param name As in C++: `int`, `unsigned long long`, `float`.
[[nodiscard]] std::optional<NumberType> number_type_named(std::string_view name);

}  // namespace cdplab::course
