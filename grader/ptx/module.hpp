/// @file
/// A PTX module as plain data.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab::ptx {

class DebugSource;

enum class Space { kGeneric, kGlobal, kShared, kLocal, kConst, kParam };

/// A type suffix such as `s32`, `f16x2` or `pred`.
struct Type {
  enum class Family { kBits, kUnsigned, kSigned, kFloat, kPredicate };
  Family family = Family::kBits;
  unsigned bits = 0;

  [[nodiscard]] unsigned bytes() const { return (bits + 7) / 8; }
  bool operator==(const Type&) const = default;
};

/// @param name Without its dot.
[[nodiscard]] std::optional<Type> type_named(std::string_view name);
[[nodiscard]] std::optional<Space> space_named(std::string_view name);

struct Operand {
  enum class Form {
    kRegister,  ///< `index`, perhaps `negated`.
    kInteger,   ///< `value`.
    kFloat32,   ///< `value` holds the bits.
    kFloat64,   ///< `value` holds the bits.
    kVariable,  ///< `index` into Function::variables, plus `value`.
    kName,     ///< `name` plus `value`: a module's symbol, or a special register such as `%%tid.x`.
    kLabel,    ///< `index` of an instruction.
    kAddress,  ///< `[parts[0] + value]`.
    kVector,   ///< `{a, b}` in `parts`.
    kList,     ///< `(a, b)` in `parts`; also the labels of a `.branchtargets`.
    kPair,     ///< `a|b` in `parts`.
    kSink,     ///< `_`.
  };
  Form form = Form::kSink;
  bool negated = false;
  std::uint32_t index = 0;
  std::uint64_t value = 0;
  std::string name;
  std::vector<Operand> parts;
};

/// The bits of a numeric literal as a value of @p type.
[[nodiscard]] std::uint64_t literal_bits(const Operand& literal, Type type);

struct Location {
  std::uint32_t file = 0;  ///< A key of Module::files; 0 if unknown.
  std::uint32_t line = 0;
  std::uint32_t column = 0;  ///< From 1; 0 if unknown.
};

struct Instruction {
  std::string opcode;  ///< With all its suffixes: `ld.global.v2.u32`.
  std::optional<Operand> guard;
  std::vector<Operand> operands;
  std::vector<Location> locations;  ///< Its own, then each call that it was inlined at.
};

/// The address of a symbol inside a variable's initial value.
struct Relocation {
  std::uint64_t offset = 0;
  std::string symbol;
  std::uint64_t addend = 0;
  unsigned bytes = 8;
  unsigned first_byte = 0;  ///< Packed data takes an address one byte at a time.
};

enum class Linkage { kInternal, kVisible, kWeak, kExtern };

struct Variable {
  std::string name;
  Space space = Space::kGlobal;
  Linkage linkage = Linkage::kInternal;
  Type type;
  std::uint64_t size = 0;  ///< In bytes; 0 for `extern __shared__`.
  std::uint32_t alignment = 1;
  bool is_managed = false;
  std::vector<std::uint8_t> initial;  ///< May be shorter than `size`; zeros follow.
  std::vector<Relocation> relocations;
};

struct Function {
  std::string name;
  Linkage linkage = Linkage::kInternal;
  bool is_kernel = false;
  bool is_defined = false;
  std::vector<Variable> variables;        ///< Parameters and all that the body declares.
  std::vector<std::uint32_t> parameters;  ///< Indices into `variables`.
  std::vector<std::uint32_t> results;     ///< Indices into `variables`.
  std::vector<Type> registers;            ///< Those in use, by Operand::index.
  std::vector<Instruction> instructions;
  std::uint64_t max_threads = 0;  ///< From `__launch_bounds__`; 0 if there are none.
  /// With Names::kKept, the indices of its registers and the instructions that its labels mark.
  std::multimap<std::string, Operand> names;
};

struct Module {
  std::map<std::uint32_t, std::string> files;
  std::vector<Variable> variables;
  std::vector<Function> functions;            ///< One for each name, defined here or only declared.
  std::shared_ptr<const DebugSource> source;  ///< Null unless it has DWARF.
};

}  // namespace cdplab::ptx
