#include "ptx/debug_info.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace cdplab::ptx {
namespace {

std::uint64_t extended(std::uint64_t bits, std::uint64_t width, bool is_signed) {
  if (width == 0 || width >= 64) return bits;
  const auto spare = unsigned(64 - width);
  return is_signed ? std::uint64_t(std::int64_t(bits << spare) >> spare) : bits << spare >> spare;
}

}  // namespace

std::optional<TypeId> DebugInfo::type_at(std::string_view symbol) const {
  const auto among = [&](const std::vector<SourceVariable>& variables) -> std::optional<TypeId> {
    const auto found = std::ranges::find(variables, symbol, &SourceVariable::symbol);
    return found == variables.end() ? std::nullopt : std::optional(found->type);
  };
  if (const std::optional<TypeId> type = among(globals)) return type;
  for (const auto& [name, function] : functions) {
    for (const SourceScope& scope : function.scopes) {
      if (const std::optional<TypeId> type = among(scope.variables)) return type;
    }
  }
  return std::nullopt;
}

std::vector<const SourceVariable*> DebugInfo::parameters_of(
    const SourceFunction& function, const std::vector<std::uint64_t>& sizes) const {
  std::vector<const SourceVariable*> known;
  for (const SourceVariable& each : function.scopes.front().variables) {
    if (each.is_parameter) known.push_back(&each);
  }
  if (known.size() == sizes.size()) return known;
  // They are matched by size from either end, and trusted where both agree.
  std::vector<const SourceVariable*> matched(sizes.size());
  auto first = known.begin();
  for (std::size_t i = 0; i < sizes.size() && first != known.end(); ++i) {
    if (types[(*first)->type].size == sizes[i]) matched[i] = *first++;
  }
  auto last = known.rbegin();
  for (std::size_t i = sizes.size(); i-- > 0;) {
    const bool fits = last != known.rend() && types[(*last)->type].size == sizes[i];
    if (!fits || matched[i] != *last++) matched[i] = nullptr;
  }
  return matched;
}

const DebugInfo& DebugSource::info() const {
  std::call_once(is_read_, [this] { info_ = read_debug_info(text_); });
  return info_;
}

std::int64_t integer_in(const SourceType& type, std::uint64_t bits) {
  const bool is_signed =
      type.sort == SourceType::Sort::kSigned || type.sort == SourceType::Sort::kEnum;
  return std::int64_t(extended(bits, 8 * type.size, is_signed));
}

double float_in(const SourceType& type, std::uint64_t bits) {
  return type.size == sizeof(float) ? std::bit_cast<float>(std::uint32_t(bits))
                                    : std::bit_cast<double>(bits);
}

std::uint64_t field_in(const Member& member, const SourceType& type, std::uint64_t bits) {
  return extended(bits >> member.first_bit, member.bits, type.sort == SourceType::Sort::kSigned);
}

std::optional<std::string> format_number(const SourceType& type, std::uint64_t bits) {
  if (type.size > sizeof bits) return std::nullopt;
  const std::int64_t integer = integer_in(type, bits);
  switch (type.sort) {
    case SourceType::Sort::kBool: return integer != 0 ? "true" : "false";
    case SourceType::Sort::kSigned: return std::to_string(integer);
    case SourceType::Sort::kUnsigned: return std::to_string(std::uint64_t(integer));
    case SourceType::Sort::kFloat:
      return type.size == sizeof(float) ? fmt::format("{}", float(float_in(type, bits)))
                                        : fmt::format("{}", float_in(type, bits));
    case SourceType::Sort::kEnum: {
      const auto named = type.enumerators.find(integer);
      return named == type.enumerators.end() ? std::to_string(integer) : named->second;
    }
    default: return std::nullopt;
  }
}

}  // namespace cdplab::ptx
