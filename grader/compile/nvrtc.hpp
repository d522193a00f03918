/// @file
/// The fast compiler, kept warm in a process of its own.
#pragma once

#include <memory>
#include <optional>

#include "base/files.hpp"
#include "base/worker.hpp"
#include "compile/sandbox.hpp"
#include "compile/toolkit.hpp"
#include "compile/unit.hpp"

namespace cdplab::compile {

class Nvrtc {
 public:
  /// Both must outlive it. The process starts with the first source.
  Nvrtc(const Toolkit& toolkit, const Sandbox& sandbox) : toolkit_(toolkit), sandbox_(sandbox) {}

  /// Gives no PTX, and the reason as its log, also if NVRTC is missing, crashes or hits a limit.
  /// @throws CannotJudge if the machine stalls.
  [[nodiscard]] Build compile(const Unit& unit);

 private:
  const Toolkit& toolkit_;
  const Sandbox& sandbox_;
  std::optional<TemporaryFolder> scratch_;
  std::unique_ptr<Worker> worker_;
  int compiled_ = 0;
};

}  // namespace cdplab::compile
