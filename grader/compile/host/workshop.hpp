/// @file
/// The folder in which a source is built, and the tools that run there.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "compile/host/program.hpp"
#include "compile/sandbox.hpp"
#include "compile/toolkit.hpp"

namespace cdplab::compile {

struct Workshop {
  const Toolkit& toolkit;
  const Sandbox& sandbox;
  std::filesystem::path folder;
  ProcessLimits limits;  ///< Of each tool.

  /// Writes a file that a sandbox's user can read. The folder is private.
  void put(const std::string& name, std::string_view content) const;

  /// Runs a command from Toolkit::nvcc_command in the sandbox.
  [[nodiscard]] Finished run(Command command) const;
  /// Runs the host compiler, or with a @p name, that tool of its binutils.
  [[nodiscard]] Finished run_host_tool(const std::vector<std::string>& arguments,
                                       const std::string& name = "") const;
  /// The same, for a step that no source can make fail. Gives its standard output.
  /// @throws CannotJudge if it fails.
  std::string host_tool_output(const std::vector<std::string>& arguments,
                               const std::string& name = "") const;
};

/// For the host compiler: debug information, and a call of the runtime at each access to memory.
[[nodiscard]] std::vector<std::string> host_code_flags();

/// What the tools said about the user's files.
/// @throws CannotJudge if they failed, but through no fault of those files.
[[nodiscard]] std::vector<Finding> findings_from(const Finished& tool,
                                                 const std::vector<UserFile>& files);

}  // namespace cdplab::compile
