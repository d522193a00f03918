/// @file
/// Reads what a lab's entry is given: its parameters, with their structs and shapes, and constants.
#pragma once

#include "course/lab.hpp"

namespace cdplab::course {

/// Fills in Lab::parameters and Lab::demands.
/// @param entry The table that describes the entry, with `parameters`, `structs`, `shapes` and
/// `constants`.
void read_parameters(const Settings& entry, Lab& lab);

}  // namespace cdplab::course
