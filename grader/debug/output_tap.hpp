/// @file
/// Catches what a program's host code prints.
#pragma once

#include <string>

#include "base/descriptor.hpp"

namespace cdplab::debug {

/// A pseudo-terminal, so that the program writes each line at once, and not when it exits.
class OutputTap {
 public:
  /// @throws CannotJudge if the system has none to give.
  OutputTap();

  /// For the program to write to. It blocks if nobody drains the tap.
  [[nodiscard]] int descriptor() const { return writer_.number(); }
  /// Appends what has been written, up to a limit. It does not wait for more.
  void drain(std::string& text) const;

 private:
  Descriptor reader_;
  Descriptor writer_;
};

}  // namespace cdplab::debug
