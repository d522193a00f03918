/// @file
/// Runs another program, without a shell. For a forked helper, see worker.hpp.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/child.hpp"

namespace cdplab {

struct Command {
  std::vector<std::string> argv;                   ///< The program is looked up on `PATH`.
  std::filesystem::path folder;                    ///< Where it runs; empty for here.
  std::map<std::string, std::string> environment;  ///< Added to ours.
  bool inherit_environment = true;
  /// If not, it shares our standard streams and terminal, and only it is killed at the time-out.
  bool capture = true;
  std::size_t output_bytes = std::size_t{16} << 20;  ///< Kept of each stream; the rest is dropped.
  ProcessLimits limits;
  Timeout timeout{};
  std::function<void()> prepare;  ///< Runs in the child, just before the program. It may throw.
  /// Its output goes to sockets, which it cannot open again by a name such as `/dev/stderr`.
  bool sealed = false;
};

struct Finished {
  Exit exit;
  std::string out;
  std::string err;
  bool truncated = false;  ///< See Command::output_bytes.
};

/// Waits for the program, and kills what it left running. A captured one gets an empty input.
/// @throws CannotJudge if it cannot be started.
[[nodiscard]] Finished run_program(const Command& command);

}  // namespace cdplab
