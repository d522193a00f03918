/// @file
/// An observer that is also told of each operation, as a debugger must be.
#pragma once

#include "sim/observer.hpp"

namespace cdplab::sim {

/// A machine takes at most one. While a strand runs, only the cursor knows where it is.
class Tracer : public Observer {
 public:
  /// It comes again if the operation gives way and is tried again.
  virtual void before(const Cursor& cursor, const Op& op) = 0;
  virtual void after(const Cursor& cursor, const Op& op) = 0;
};

}  // namespace cdplab::sim
