/// @file
/// Signs that NVRTC has accepted what nvcc would refuse. A false alarm only costs time.
#pragma once

#include <string_view>

#include "ptx/module.hpp"

namespace cdplab::compile {

/// Whether the two compilers may read the source differently.
[[nodiscard]] bool depends_on_compiler(std::string_view source);

/// Whether a kernel may have been called without `<<<...>>>`, which NVRTC allows.
[[nodiscard]] bool may_call_kernel(std::string_view source, const ptx::Module& module);

/// Whether the assembler or the linker may object. Neither runs when only PTX is asked for.
[[nodiscard]] bool may_not_link(std::string_view source, const ptx::Module& module);

}  // namespace cdplab::compile
