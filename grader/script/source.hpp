/// @file
/// The text of a script, and the error that ends one.
#pragma once

#include <stdexcept>
#include <string>

namespace cdplab::script {

struct Source {
  std::string file;  ///< For messages.
  std::string text;
};

/// A script is malformed, failed or overran its budget. The message is `FILE:LINE: cause`.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cdplab::script
