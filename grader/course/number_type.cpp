#include "course/number_type.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <map>

namespace cdplab::course {
namespace {

using Family = NumberType::Family;

std::int64_t sign_extended(std::uint64_t bits, std::size_t bytes) {
  const std::size_t spare = 64 - 8 * bytes;
  return std::int64_t(bits << spare) >> spare;
}

std::uint64_t zero_extended(std::uint64_t bits, std::size_t bytes) {
  const std::size_t spare = 64 - 8 * bytes;
  return bits << spare >> spare;
}

}  // namespace

bool NumberType::holds(double value) const {
  if (family == Family::kFloat) return true;
  const double span = std::ldexp(1.0, int(8 * bytes));
  const double least = family == Family::kSigned ? -span / 2 : 0;
  return value == std::trunc(value) && value >= least && value < least + span;
}

std::uint64_t NumberType::bits_for(double value) const {
  if (family == Family::kSigned) return std::uint64_t(std::int64_t(value));
  if (family == Family::kUnsigned) return std::uint64_t(value);
  if (bytes == sizeof(float)) return std::bit_cast<std::uint32_t>(float(value));
  return std::bit_cast<std::uint64_t>(value);
}

std::uint64_t NumberType::bits_at(const Bytes& array, std::size_t index) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &array.at(index * bytes), bytes);
  return bits;
}

double NumberType::value_of(std::uint64_t bits) const {
  if (family == Family::kSigned) return double(sign_extended(bits, bytes));
  if (family == Family::kUnsigned) return double(zero_extended(bits, bytes));
  if (bytes == sizeof(float)) return std::bit_cast<float>(std::uint32_t(bits));
  return std::bit_cast<double>(bits);
}

std::string NumberType::text_of(std::uint64_t bits) const {
  if (family == Family::kSigned) return std::to_string(sign_extended(bits, bytes));
  if (family == Family::kUnsigned) return std::to_string(zero_extended(bits, bytes));
  if (bytes == sizeof(float)) return fmt::format("{}", float(value_of(bits)));
  return fmt::format("{}", value_of(bits));
}

std::optional<NumberType> number_type_named(std::string_view name) {
  static const std::map<std::string_view, NumberType> kTypes = {
      {"bool", {Family::kUnsigned, 1}},
      {"signed char", {Family::kSigned, 1}},
      {"unsigned char", {Family::kUnsigned, 1}},
      {"short", {Family::kSigned, 2}},
      {"unsigned short", {Family::kUnsigned, 2}},
      {"int", {Family::kSigned, 4}},
      {"unsigned", {Family::kUnsigned, 4}},
      {"unsigned int", {Family::kUnsigned, 4}},
      {"long long", {Family::kSigned, 8}},
      {"unsigned long long", {Family::kUnsigned, 8}},
      {"size_t", {Family::kUnsigned, 8}},
      {"float", {Family::kFloat, 4}},
      {"double", {Family::kFloat, 8}},
  };
  const auto found = kTypes.find(name);
  if (found == kTypes.end()) return std::nullopt;
  return found->second;
}

}  // namespace cdplab::course
