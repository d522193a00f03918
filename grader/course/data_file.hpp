/// @file
/// Reads an array of numbers from a file: NumPy's `.npy`, or text.
#pragma once

#include "course/generator.hpp"

namespace cdplab::course {

/// In row-major order, whatever the file's own.
/// @throws InputError with the cause, such as a type that is no plain number.
[[nodiscard]] Values read_npy(const FoundFile& file);

/// Rows of numbers, separated by commas, semicolons, tabs or spaces. Titles before the first row,
/// empty rows and what follows a `#` are passed over.
/// @throws InputError with the line and cause.
[[nodiscard]] Values read_number_text(const FoundFile& file);

}  // namespace cdplab::course
