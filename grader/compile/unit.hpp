/// @file
/// What goes into either compiler, and what comes out.
#pragma once

#include <span>
#include <string>

#include "compile/compiler.hpp"

namespace cdplab::compile {

struct Unit {
  std::string text;  ///< Compiled under the name kSourceName.
  std::span<const Header> headers;
  bool optimized = false;
  bool has_host_entry = false;
};

struct Build {
  std::string ptx;  ///< Empty if the compiler refused.
  std::string log;
  std::string host;        ///< An encoded HostProgram, if host code was built.
  bool hit_limit = false;  ///< If so it might end otherwise on another day, and is not cached.
};

}  // namespace cdplab::compile
