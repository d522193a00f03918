/// @file
/// How a runtime call fails: it throws, and api() turns that into an error code and a finding.
#pragma once

#include <driver_types.h>

#include <string>

#include "model/finding.hpp"

namespace cdplab::execute::host {

struct Refusal {
  cudaError_t code = cudaErrorInvalidValue;
  Kind kind = Kind::kInvalidCall;
  /// A bug is an error, or a warning if the program reads the code. Anything else, such as a probe
  /// for a second device, is a warning, or nothing if the program reads the code.
  bool is_bug = true;
  std::string problem;  ///< Follows the call's name: `frees d_a a second time`.
  std::string why;
  std::string fix;
  Label related;              ///< Another line that matters, if it has text.
  bool is_explained = false;  ///< The call has added a finding of its own.
};

/// Refuses the call, without calling it a bug, unless the condition holds.
inline void require(bool condition, cudaError_t code = cudaErrorInvalidValue) {
  if (!condition) throw Refusal{.code = code, .is_bug = false, .problem = "fails"};
}

inline void require_device(int device) { require(device == 0, cudaErrorInvalidDevice); }

/// Ends the run with "could not judge".
struct Unsupported {
  std::string what;  ///< Follows the call's name: `with a CUDA array`. May be empty.
};

}  // namespace cdplab::execute::host
