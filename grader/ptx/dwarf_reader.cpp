/// @file
/// Turns DWARF's tree of entries, as libdw gives it, into a DebugInfo.

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "ptx/debug_image.hpp"
#include "ptx/debug_info.hpp"
#include "ptx/syntax_error.hpp"

namespace cdplab::ptx {
namespace {

// Inline PTX can write these sections, so whatever repeats or nests has a limit.
constexpr unsigned kDeepestEntry = 64;
constexpr std::size_t kLongestSourceName = 200;
constexpr std::size_t kMostRanges = std::size_t{1} << 20;

std::string text_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, name, &attribute));
  return text == nullptr ? "" : text;
}

std::string name_of(Dwarf_Die& entry) {
  return text_of(entry, DW_AT_name).substr(0, kLongestSourceName);
}

std::optional<std::uint64_t> number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&entry, name, &attribute), &value) != 0) return {};
  return value;
}

std::vector<Dwarf_Die> children_of(Dwarf_Die& entry) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  for (int end = dwarf_child(&entry, &child); end == 0; end = dwarf_siblingof(&child, &child))
    children.push_back(child);
  return children;
}

/// A register's "number" is the letters of its name.
std::string register_named_by(std::uint64_t number) {
  std::string name;
  for (; number != 0; number >>= 8) name.insert(name.begin(), char(number));
  return name;
}

class DwarfReader {
 public:
  explicit DwarfReader(const std::vector<std::string>& symbols) : symbols_(symbols) {}

  DebugInfo read(Dwarf* dwarf) && {
    Dwarf_Die unit;
    for (Dwarf_CU* at = nullptr;
         dwarf_get_units(dwarf, at, &at, nullptr, nullptr, &unit, nullptr) == 0;) {
      if (unit.addr != nullptr) read_children(unit, nullptr, 0, 0);
    }
    return std::move(info_);
  }

 private:
  using Sort = SourceType::Sort;

  /// @param function Null outside all functions.
  void read_children(Dwarf_Die& parent, SourceFunction* function, std::uint32_t scope,
                     unsigned depth) {
    if (depth == kDeepestEntry) return;
    for (Dwarf_Die& entry : children_of(parent)) {
      const int tag = dwarf_tag(&entry);
      if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
        SourceVariable variable = read_variable(entry);
        if (function != nullptr) {
          function->scopes[scope].variables.push_back(std::move(variable));
        } else if (!variable.symbol.empty()) {
          info_.globals.push_back(std::move(variable));
        }
      } else if (tag == DW_TAG_subprogram && dwarf_hasattr(&entry, DW_AT_low_pc) != 0) {
        const std::string linked = text_of(entry, DW_AT_MIPS_linkage_name);
        SourceFunction& own = info_.functions[linked.empty() ? name_of(entry) : linked];
        if (own.scopes.empty()) read_scope(entry, own, 0, depth);
      } else if (function != nullptr &&
                 (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine)) {
        read_scope(entry, *function, scope, depth);
      } else if (tag != DW_TAG_enumeration_type) {
        read_children(entry, nullptr, 0, depth + 1);
      }
    }
  }

  void read_scope(Dwarf_Die& entry, SourceFunction& function, std::uint32_t parent,
                  unsigned depth) {
    SourceScope scope{.parent = parent};
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t at = 0;
         ++ranges_ < kMostRanges && (at = dwarf_ranges(&entry, at, &base, &start, &end)) > 0;) {
      scope.ranges.emplace_back(symbol_at(start), symbol_at(end));
    }
    if (dwarf_tag(&entry) == DW_TAG_inlined_subroutine) {
      scope.inlined = name_of(entry);
      scope.call_file = std::uint32_t(number_of(entry, DW_AT_call_file).value_or(0));
      scope.call_line = std::uint32_t(number_of(entry, DW_AT_call_line).value_or(0));
    }
    function.scopes.push_back(std::move(scope));
    read_children(entry, &function, std::uint32_t(function.scopes.size() - 1), depth + 1);
  }

  SourceVariable read_variable(Dwarf_Die& entry) {
    SourceVariable variable{.name = name_of(entry),
                            .type = type_of(entry, 0),
                            .line = std::uint32_t(number_of(entry, DW_AT_decl_line).value_or(0)),
                            .is_parameter = dwarf_tag(&entry) == DW_TAG_formal_parameter,
                            .constant = number_of(entry, DW_AT_const_value)};
    Dwarf_Attribute location;
    if (dwarf_attr(&entry, DW_AT_location, &location) == nullptr) return variable;
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    Dwarf_Op* steps = nullptr;
    std::size_t count = 0;
    for (std::ptrdiff_t at = 0;
         ++ranges_ < kMostRanges &&
         (at = dwarf_getlocations(&location, at, &base, &start, &end, &steps, &count)) > 0;) {
      if (count == 1 && (steps[0].atom == DW_OP_regx || steps[0].atom == DW_OP_bregx)) {
        variable.registers.push_back(register_named_by(steps[0].number));
        variable.is_indirect = steps[0].atom == DW_OP_bregx;
        variable.offset = steps[0].number2;
      } else if (count >= 1 && steps[0].atom == DW_OP_addr) {
        variable.symbol = symbol_at(steps[0].number);
        if (count > 1 && steps[1].atom == DW_OP_plus_uconst) variable.offset = steps[1].number;
      }
    }
    return variable;
  }

  [[nodiscard]] const std::string& symbol_at(std::uint64_t address) const {
    return symbols_[address < symbols_.size() ? address : 0];
  }

  TypeId add(SourceType type) {
    type.name.resize(std::min(type.name.size(), kLongestSourceName));
    info_.types.push_back(std::move(type));
    return TypeId(info_.types.size() - 1);
  }

  TypeId type_of(Dwarf_Die& owner, unsigned depth) {
    Dwarf_Attribute attribute;
    Dwarf_Die entry;
    if (depth == kDeepestEntry ||
        dwarf_formref_die(dwarf_attr_integrate(&owner, DW_AT_type, &attribute), &entry) == nullptr)
      return 0;
    const Dwarf_Off key = dwarf_dieoffset(&entry);
    if (const auto known = types_.find(key); known != types_.end()) return known->second;
    const TypeId type = read_type(entry, depth + 1);
    return types_[key] = type;
  }

  TypeId read_type(Dwarf_Die& entry, unsigned depth) {
    const std::uint64_t size = number_of(entry, DW_AT_byte_size).value_or(0);
    switch (const int tag = dwarf_tag(&entry)) {
      case DW_TAG_base_type: return add({sort_of_base(entry), name_of(entry), size});
      case DW_TAG_enumeration_type: return read_enumeration(entry, size);
      case DW_TAG_array_type: return read_array(entry, depth);
      case DW_TAG_structure_type:
      case DW_TAG_class_type:
      case DW_TAG_union_type: return read_record(entry, size, depth);
      case DW_TAG_pointer_type:
      case DW_TAG_reference_type:
      case DW_TAG_rvalue_reference_type: {
        const TypeId target = type_of(entry, depth);
        const bool is_pointer = tag == DW_TAG_pointer_type;
        return add({is_pointer ? Sort::kPointer : Sort::kReference,
                    info_.types[target].name + (is_pointer ? "*" : "&"), sizeof size, target});
      }
      case DW_TAG_subroutine_type: return 0;
      default: return type_of(entry, depth);
    }
  }

  static Sort sort_of_base(Dwarf_Die& entry) {
    switch (number_of(entry, DW_AT_encoding).value_or(0)) {
      case DW_ATE_boolean: return Sort::kBool;
      case DW_ATE_float: return Sort::kFloat;
      case DW_ATE_signed:
      case DW_ATE_signed_char: return Sort::kSigned;
      default: return Sort::kUnsigned;
    }
  }

  TypeId read_enumeration(Dwarf_Die& entry, std::uint64_t size) {
    SourceType type{Sort::kEnum, name_of(entry), size};
    for (Dwarf_Die& each : children_of(entry))
      type.enumerators.emplace(number_of(each, DW_AT_const_value).value_or(0), name_of(each));
    return add(std::move(type));
  }

  TypeId read_array(Dwarf_Die& entry, unsigned depth) {
    TypeId type = type_of(entry, depth);
    std::vector<Dwarf_Die> extents = children_of(entry);
    std::ranges::reverse(extents);
    for (Dwarf_Die& extent : extents) {
      const std::uint64_t count = number_of(extent, DW_AT_count).value_or(0);
      std::string name = info_.types[type].name;
      name.insert(std::min(name.find('['), name.size()),
                  count == 0 ? "[]" : fmt::format("[{}]", count));
      type = add({Sort::kArray, std::move(name), info_.types[type].size * count, type, count});
    }
    return type;
  }

  TypeId read_record(Dwarf_Die& entry, std::uint64_t size, unsigned depth) {
    // Known before its members are, since they may point to it.
    const TypeId record = add({Sort::kRecord, name_of(entry), size});
    types_[dwarf_dieoffset(&entry)] = record;
    for (Dwarf_Die& each : children_of(entry)) {
      Dwarf_Attribute location;
      Dwarf_Op* steps = nullptr;
      std::size_t count = 0;
      if (dwarf_attr(&each, DW_AT_data_member_location, &location) == nullptr ||
          dwarf_getlocation(&location, &steps, &count) != 0 || count != 1) {
        continue;
      }
      Member member{name_of(each), type_of(each, depth), steps[0].number};
      if (member.name.starts_with("__b_")) member.name.clear();  // How nvcc names a base class.
      if (const std::optional<std::uint64_t> bits = number_of(each, DW_AT_bit_size)) {
        const std::uint64_t above = number_of(each, DW_AT_bit_offset).value_or(0);
        member.bits = unsigned(*bits % 64);
        member.first_bit = unsigned((8 * info_.types[member.type].size - above - *bits) % 64);
      }
      info_.types[record].members.push_back(std::move(member));
    }
    return record;
  }

  const std::vector<std::string>& symbols_;
  DebugInfo info_;
  std::unordered_map<Dwarf_Off, TypeId> types_;
  std::size_t ranges_ = 0;
};

}  // namespace

DebugInfo read_debug_info(std::string_view ptx) {
  DebugImage image;
  try {
    image = assemble_debug_sections(ptx);
  } catch (const SyntaxError&) {
    return {};
  }
  [[maybe_unused]] static const unsigned kVersion = elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(image.elf.data(), image.elf.size()),
                                                     elf_end);
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(
      dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end);
  return dwarf == nullptr ? DebugInfo() : DwarfReader(image.symbols).read(dwarf.get());
}

}  // namespace cdplab::ptx
