/// @file
/// Makes a case's scalars and arrays, from its own numbers and from generators.
#pragma once

#include <span>

#include "course/generator.hpp"
#include "course/lab.hpp"

namespace cdplab::course {

/// Fills in Job::arguments and Job::arrays.
/// @param settings A `[[case]]`.
void read_arguments(const Settings& settings, std::span<const Parameter> parameters,
                    const Supplies& supplies, Job& job);

}  // namespace cdplab::course
