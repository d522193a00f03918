/// @file
/// Tells the simulator where host code has crashed.
#pragma once

namespace cdplab::cudart {

void report_crashes();

}  // namespace cdplab::cudart
