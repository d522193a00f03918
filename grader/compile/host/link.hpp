/// @file
/// Links host code against the stand-in runtime.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/host/workshop.hpp"

namespace cdplab::compile {

struct Object {
  std::string file;  ///< In the workshop.
  bool has_device_code = false;
};

/// Whether `-l` names a library of the toolkit's, all of which the runtime stands in for.
[[nodiscard]] bool is_cuda_library(std::string_view name);

/// If the linker succeeds, adds the binary and what is known of it to the program.
/// @param flags For the linker, after the objects.
/// @throws CannotJudge if this cdplab has no runtime.
[[nodiscard]] Finished link_program(const Workshop& workshop, const std::vector<Object>& objects,
                                    const std::vector<std::string>& flags, HostProgram& program);

}  // namespace cdplab::compile
