/// @file
/// The pictures that a lab asks of the feedback page.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/lab.hpp"

namespace cdplab::course {

/// A picture's `kind`, and a parameter's name under each other key.
using View = std::map<std::string, std::string>;

/// Refuses a mistake in `[view]`, and has the lab's cases record what that picture needs.
void prepare_view(Lab& lab);

/// The lab's own picture, if any. A graph that relaunches itself also gets that of a loop.
[[nodiscard]] std::vector<View> views_of(const Lab& lab);

}  // namespace cdplab::course
