/// @file
/// What the DWARF in `-G` PTX says about the source: types, scopes and variables.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cdplab::ptx {

/// An index into DebugInfo::types. 0 is `void`, which also stands for whatever is unknown.
using TypeId = std::uint32_t;

struct Member {
  std::string name;  ///< Empty for a base class or an anonymous union.
  TypeId type = 0;
  std::uint64_t offset = 0;
  unsigned bits = 0;       ///< Of a bit field; otherwise 0.
  unsigned first_bit = 0;  ///< Counted from the lowest.
};

/// Qualifiers are dropped, and a typedef is the type that it names. The text is not trusted: a
/// type may contain itself, and a member may lie outside its record.
struct SourceType {
  enum class Sort {
    kVoid,
    kBool,
    kSigned,
    kUnsigned,
    kFloat,
    kEnum,
    kPointer,
    kReference,
    kArray,
    kRecord,
  };

  Sort sort = Sort::kVoid;
  std::string name = "void";  ///< As it would be written: `int*`, `float[2][3]`.
  std::uint64_t size = 0;
  TypeId element = 0;       ///< Of a pointer, reference or array.
  std::uint64_t count = 0;  ///< Of an array; 0 if it is not known.
  std::vector<Member> members;
  std::map<std::int64_t, std::string> enumerators;
};

/// It lives in registers or at a symbol, or is a constant. If none, the compiler did not keep it.
struct SourceVariable {
  std::string name;
  TypeId type = 0;
  std::uint32_t line = 0;
  bool is_parameter = false;
  std::vector<std::string> registers;  ///< Whichever was written last holds its value.
  bool is_indirect = false;            ///< The registers hold its address, less `offset`.
  std::string symbol;                  ///< A PTX variable or parameter, plus `offset`.
  std::uint64_t offset = 0;
  std::optional<std::uint64_t> constant;
};

/// A function's parameters, a block in braces, or a call that was inlined.
struct SourceScope {
  std::uint32_t parent = 0;  ///< An index into SourceFunction::scopes.
  /// The PTX labels at which each of its parts starts and ends.
  std::vector<std::pair<std::string, std::string>> ranges;
  std::string inlined;  ///< The function's name, if it is such a call.
  std::uint32_t call_file = 0;
  std::uint32_t call_line = 0;
  std::vector<SourceVariable> variables;
};

struct SourceFunction {
  std::vector<SourceScope> scopes;  ///< The first is its own. A scope comes after its parent.
};

struct DebugInfo {
  std::vector<SourceType> types{1};
  std::map<std::string, SourceFunction> functions;  ///< By their names in the PTX.
  std::vector<SourceVariable> globals;              ///< Named as in the PTX, so perhaps mangled.

  /// The type of the memory at a PTX variable, whether global or declared in a function.
  [[nodiscard]] std::optional<TypeId> type_at(std::string_view symbol) const;

  /// Which of a function's variables each of its PTX parameters is. The compiler leaves out a
  /// struct that is never used; that gives null, as does any parameter that is then in doubt.
  [[nodiscard]] std::vector<const SourceVariable*> parameters_of(
      const SourceFunction& function, const std::vector<std::uint64_t>& sizes) const;
};

/// Sections that are missing or malformed give less, or nothing.
[[nodiscard]] DebugInfo read_debug_info(std::string_view ptx);

/// The text of a module, whose DWARF is read only if someone asks. Threads may share it.
class DebugSource {
 public:
  explicit DebugSource(std::string_view ptx) : text_(ptx) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const DebugInfo& info() const;

 private:
  std::string text_;
  mutable std::once_flag is_read_;
  mutable DebugInfo info_;
};

/// A bool, number or enumerator as a student would write it. Nothing for other types.
/// @param bits Those above the type's size are ignored.
[[nodiscard]] std::optional<std::string> format_number(const SourceType& type, std::uint64_t bits);

/// The value of a bool, an integer or an enumerator, with its sign.
[[nodiscard]] std::int64_t integer_in(const SourceType& type, std::uint64_t bits);
[[nodiscard]] double float_in(const SourceType& type, std::uint64_t bits);

/// A bit field's value, from the bits of its whole type. Other members keep them all.
[[nodiscard]] std::uint64_t field_in(const Member& member, const SourceType& type,
                                     std::uint64_t bits);

}  // namespace cdplab::ptx
