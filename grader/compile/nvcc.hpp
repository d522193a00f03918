/// @file
/// The compiler that decides what is valid, with its assembler and linker.
#pragma once

#include <string>

#include "compile/sandbox.hpp"
#include "compile/toolkit.hpp"
#include "compile/unit.hpp"

namespace cdplab::compile {

/// Its functions throw CannotJudge when a failure is not the source's, so a refusal is final.
class Nvcc {
 public:
  /// Both must outlive it.
  Nvcc(const Toolkit& toolkit, const Sandbox& sandbox) : toolkit_(toolkit), sandbox_(sandbox) {}

  /// The log of a refusal has at least one error that read_diagnostics() understands.
  [[nodiscard]] Build compile(const Unit& unit);

  /// Assembles the PTX and links it with the device runtime; gives it back if that works.
  /// Errors are placed at their lines in the source.
  [[nodiscard]] Build link(const Build& build);

 private:
  [[nodiscard]] Build run_compiler(const Unit& unit) const;
  [[nodiscard]] Build run_linker(const Build& build) const;
  void require_working(bool with_linker);

  const Toolkit& toolkit_;
  const Sandbox& sandbox_;
  bool compiler_works_ = false;
  bool linker_works_ = false;
};

/// A refusal in the form of a compiler's.
[[nodiscard]] Build refusal(int line, const std::string& message);

}  // namespace cdplab::compile
