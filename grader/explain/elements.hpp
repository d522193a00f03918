/// @file
/// What findings call an element of an array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "model/finding.hpp"
#include "model/job.hpp"

namespace cdplab::explain {

/// Only the array's name and layout are used. The index may lie outside it.
[[nodiscard]] Element element_of(const Array& array, std::int64_t index, std::string member = "");

/// The element that an access begins in, with the member that holds all of it, if one does.
[[nodiscard]] Element element_at(const Array& array, std::int64_t offset, std::size_t bytes);

/// `data[3]`, `image[12][40]`, `points[3].x`, `pixel (56, 4) of image`, or
/// `element 3 of the heap block from line 9`.
[[nodiscard]] std::string describe(const Element& element);

/// Where the array has been named already: `[3]`, `[3].x`, `pixel (56, 4)`.
[[nodiscard]] std::string describe_in_array(const Element& element);

}  // namespace cdplab::explain
