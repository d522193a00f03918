/// @file
/// A lab as a Jupyter notebook, made from its lesson and skeleton.
#pragma once

#include <string>

#include "course/lab.hpp"

namespace cdplab::authoring {

/// The cell with the skeleton stands where the lesson says how to run it.
/// @param lesson Its text, with the links that the handout can serve.
/// @param package What `pip install` takes to get cdplab. If empty, the notebook installs nothing.
[[nodiscard]] std::string lab_notebook(const course::Lab& lab, const std::string& lesson,
                                       const std::string& package);

}  // namespace cdplab::authoring
