#include "debug/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace cdplab::debug {
namespace {

/// In the order of Type::Builtin.
const ptx::DebugInfo& builtins() {
  using enum ptx::SourceType::Sort;
  static const ptx::DebugInfo kBuiltins{.types = {{},
                                                  {kBool, "bool", 1},
                                                  {kSigned, "int", 4},
                                                  {kUnsigned, "unsigned int", 4},
                                                  {kSigned, "long long", 8},
                                                  {kUnsigned, "unsigned long long", 8},
                                                  {kFloat, "float", 4},
                                                  {kFloat, "double", 8},
                                                  {.sort = kRecord,
                                                   .name = "dim3",
                                                   .size = sizeof(Dim3),
                                                   .members = {{"x", Type::kUnsigned, 0},
                                                               {"y", Type::kUnsigned, 4},
                                                               {"z", Type::kUnsigned, 8}}}}};
  return kBuiltins;
}

}  // namespace

struct Type::Made {
  ptx::SourceType shape;
  Type element;
};

Type::Type(Builtin builtin) : Type(builtins(), builtin) {}

Type Type::derive(ptx::SourceType shape) const {
  Type derived = *this;
  derived.made_ = std::make_shared<Made>(Made{std::move(shape), *this});
  derived.shape_ = &derived.made_->shape;
  return derived;
}

Type Type::pointer() const {
  return derive({Sort::kPointer, shape_->name + "*", sizeof(sim::Address)});
}

Type Type::array(std::uint64_t count) const {
  return derive({.sort = Sort::kArray,
                 .name = fmt::format("{}[{}]", shape_->name, count),
                 .size = shape_->size * count,
                 .count = count});
}

Type Type::element() const { return made_ ? made_->element : Type(*info_, shape_->element); }

Value Value::of(Type type, std::optional<std::uint64_t> bits) {
  Value value{std::move(type)};
  if (!bits) return value;
  value.bytes.resize(sizeof *bits);
  std::memcpy(value.bytes.data(), &*bits, sizeof *bits);
  return value;
}

Value Value::part(Type of_part, std::uint64_t offset) const {
  Value value{.type = std::move(of_part), .is_kept = is_kept};
  if (address) value.address = *address + offset;
  if (offset < bytes.size())
    value.bytes.assign(bytes.begin() + std::ptrdiff_t(offset), bytes.end());
  return value;
}

}  // namespace cdplab::debug
