/// @file
/// A value of the program being debugged, with its type.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "model/job.hpp"
#include "ptx/debug_info.hpp"
#include "sim/work.hpp"

namespace cdplab::debug {

/// One of a module's types, or one that an expression makes.
class Type {
 public:
  using Sort = ptx::SourceType::Sort;
  enum Builtin : ptx::TypeId {
    kVoid,
    kBool,
    kInt,
    kUnsigned,
    kLong,
    kUnsignedLong,
    kFloat,
    kDouble,
    kDim3,
  };

  Type(Builtin builtin = kVoid);
  Type(const ptx::DebugInfo& info, ptx::TypeId id) : info_(&info), shape_(&info.types[id]) {}

  [[nodiscard]] Type pointer() const;
  [[nodiscard]] Type array(std::uint64_t count) const;

  const ptx::SourceType& operator*() const { return *shape_; }
  const ptx::SourceType* operator->() const { return shape_; }
  [[nodiscard]] Type element() const;
  [[nodiscard]] Type of(const ptx::Member& member) const { return {*info_, member.type}; }

 private:
  struct Made;

  [[nodiscard]] Type derive(ptx::SourceType shape) const;

  const ptx::DebugInfo* info_;
  const ptx::SourceType* shape_;
  std::shared_ptr<const Made> made_;
};

/// It is either at an address, and not read until it must be, or holds its own bytes.
struct Value {
  Type type;
  std::optional<sim::Address> address;
  Bytes bytes;                          ///< Empty if it is unset.
  const ptx::Member* member = nullptr;  ///< If it is one, since it may be a bit field.
  bool is_kept = true;                  ///< The compiler has said where the variable is.

  /// @param bits Nothing for a value that is unset.
  [[nodiscard]] static Value of(Type type, std::optional<std::uint64_t> bits);
  /// The part that starts @p offset bytes in.
  [[nodiscard]] Value part(Type of_part, std::uint64_t offset) const;
};

struct NamedValue {
  std::string name;
  Value value;
  bool is_parameter = false;
};

}  // namespace cdplab::debug
