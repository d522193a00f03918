/// @file
/// Turns what the compilers and linkers print into findings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/finding.hpp"

namespace cdplab::compile {

/// The user's file, as it was given to a compiler.
struct SourceFile {
  std::string_view text;
  std::string compiled_name;  ///< What the log calls it, with or without a folder before it.
  std::string display_name;   ///< What findings call it.
};

/// Reads the log of NVRTC, nvcc, the host compiler, ptxas or a linker. Gives the errors in
/// the tools' own words or, if there are none, the warnings that usually mean a bug. A failed build
/// without an error finding is not the source's fault.
[[nodiscard]] std::vector<Finding> read_diagnostics(std::string_view log, const SourceFile& source);

}  // namespace cdplab::compile
