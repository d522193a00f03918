/// @file
/// Finds what NVIDIA's device linker would refuse. It never runs, since the simulator links PTX.
#pragma once

#include <vector>

#include "compile/host/program.hpp"

namespace cdplab::compile {

/// An error for each C++ device function that is called but defined in no module.
[[nodiscard]] std::vector<Finding> undefined_device_functions(const HostProgram& program);

}  // namespace cdplab::compile
