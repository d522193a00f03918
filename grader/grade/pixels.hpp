/// @file
/// Findings speak of an image's elements as pixels.
#pragma once

#include <cstddef>
#include <string>

#include "course/lab.hpp"
#include "model/finding.hpp"

namespace cdplab::grade {

/// `pixel (56, 4)`
[[nodiscard]] std::string pixel_name(std::size_t element, std::size_t width);

/// If the lab's `[view]` is an image, turns `image[312]` into `pixel (56, 4) of image` throughout a
/// finding. An index outside the image stays as it is.
void name_pixels(const course::Lab& lab, const course::Case& of, Finding& finding);

/// For a list that has named its array already: `[312]`, or `pixel (56, 4)` in an image.
[[nodiscard]] std::string short_element_name(const course::Lab& lab, const course::Case& of,
                                             const course::Parameter& array, std::size_t element);

}  // namespace cdplab::grade
