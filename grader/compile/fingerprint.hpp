/// @file
/// Tells one build of cdplab, with the compilers that it uses, from every other.
#pragma once

#include <string>

namespace cdplab::compile {

/// A hash of this program, its host runtime and the toolkit. Whatever is kept from one run for the
/// next has it in its key, so that a fix to any of them takes effect at once.
[[nodiscard]] const std::string& build_fingerprint();

}  // namespace cdplab::compile
