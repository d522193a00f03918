/// @file
/// The text of a script, and the error that ends one.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace cdplab::script {

struct Source {
  std::string file;  ///< For messages.
  std::string text;
  std::string bytecode;  ///< Empty unless compiled() has made it.
};

/// What `require "name"` can load, by name.
using Modules = std::map<std::string, Source>;

/// For a script that is run many times. One that is malformed stays text, and fails when it is run.
[[nodiscard]] Source compiled(Source source);

/// A script is malformed, failed or overran its budget. The message is `FILE:LINE: cause`.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cdplab::script
