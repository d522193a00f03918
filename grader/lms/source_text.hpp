/// @file
/// A first look at a source file, to tell which lab it is for. No mark depends on what it finds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cdplab::lms {

/// The code without comments and white space, whatever its encoding and line ends.
[[nodiscard]] std::string bare_code(std::string_view source);

/// The names that stand before a `(` in the heads of what may define a lab's entry: a `__global__`
/// function, or a host function that returns nothing.
[[nodiscard]] std::vector<std::string> kernels_defined(std::string_view source);

}  // namespace cdplab::lms
