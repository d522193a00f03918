/// @file
/// Assembles the debug sections of PTX text into the ELF file that libdw reads.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cdplab::ptx {

struct DebugImage {
  std::string elf;
  /// PTX has no addresses, only labels and symbols. Address `i` stands for `symbols[i]`.
  std::vector<std::string> symbols{""};
};

/// @throws SyntaxError
[[nodiscard]] DebugImage assemble_debug_sections(std::string_view ptx);

}  // namespace cdplab::ptx
