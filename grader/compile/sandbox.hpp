/// @file
/// Keeps the compilers from reading anything but one source and the tool chain.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.hpp"
#include "compile/toolkit.hpp"

namespace cdplab::compile {

enum class SandboxMethod {
  kNone,
  kLandlock,    ///< Linux 5.13 or later.
  kBubblewrap,  ///< Slower, because it leaves all the work to nvcc.
  kUser,        ///< For root: as a user who owns nothing, and so can read only public files.
};

/// `none`, `landlock`, `bubblewrap` or `user`.
[[nodiscard]] std::string_view sandbox_name(SandboxMethod method);

struct SandboxChoice {
  SandboxMethod method = SandboxMethod::kNone;
  std::vector<std::string> problems;  ///< Why each method that was tried before does not work.
};

/// Tries each method for real, or only the one that `CDPLAB_SANDBOX` names.
/// @param secrets Files and folders that must be out of reach: solutions, submissions, results.
/// @throws InputError if that variable names no method.
[[nodiscard]] SandboxChoice choose_sandbox(const Toolkit& toolkit,
                                           const std::vector<std::filesystem::path>& secrets);

/// @throws CannotJudge with the reason if a compiler that is confined so could read it.
void require_out_of_reach(const std::filesystem::path& secret, SandboxMethod method,
                          const Toolkit& toolkit);

class Sandbox {
 public:
  Sandbox(SandboxMethod method, const Toolkit& toolkit);

  /// The same command, confined. It can write only in its own folder.
  [[nodiscard]] Command confine(Command command) const;

  /// Whether a running process can confine itself, with enter().
  [[nodiscard]] bool can_be_entered() const { return method_ != SandboxMethod::kBubblewrap; }

  /// Confines the calling process for good.
  /// @throws CannotJudge if that fails.
  void enter(const std::filesystem::path& writable = {}) const;

 private:
  SandboxMethod method_;
  std::vector<std::filesystem::path> readable_;
};

}  // namespace cdplab::compile
