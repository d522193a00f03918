/// @file
/// Every spelling of every supported instruction and atomic.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.hpp"

namespace cdplab::sim::alu::testing {

struct Form {
  /// The opcode, then `|` if it writes `p|q`, or `/` and the table of a `lop3`.
  std::string name;
  std::string opcode;
  bool pair_result = false;
  std::optional<std::uint64_t> table;
  /// A carry flag comes last, as a predicate. An atomic's first source is the value in memory.
  std::vector<ptx::Type> sources;
  ptx::Type result;
  bool reads_carry = false;
  bool writes_carry = false;

  /// The opcode without its suffixes.
  [[nodiscard]] std::string family() const { return opcode.substr(0, opcode.find('.')); }
  [[nodiscard]] bool is_atomic() const { return family() == "atom"; }
  /// Whether the simulator promises the card's very bits.
  [[nodiscard]] bool is_exact() const { return family() != "tanh"; }
};

[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);

/// @return Nothing if the simulator does not support it.
[[nodiscard]] std::optional<Form> form_named(const std::string& name);

[[nodiscard]] std::vector<Form> all_forms();

}  // namespace cdplab::sim::alu::testing
