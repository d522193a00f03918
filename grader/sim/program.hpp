/// @file
/// PTX modules, linked and decoded once for any number of runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.hpp"
#include "model/run.hpp"
#include "ptx/module.hpp"

namespace cdplab::sim {

struct Code;

using KernelId = std::uint32_t;

struct KernelInfo {
  struct Parameter {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  KernelId id = 0;
  std::string name;  ///< As in the source, without parameters.
  std::vector<Parameter> parameters;
  std::uint32_t parameter_bytes = 0;
  std::uint32_t static_shared_bytes = 0;
  std::uint32_t max_threads = 0;
  /// Roughly, the words that it and the largest function that it calls keep in their variables.
  std::uint32_t variables = 0;
  bool launches_grids = false;  ///< It, or a function that it calls, holds a device launch.
  Site launch_site = 0;         ///< One such launch; 0 if all are in libraries.

  /// In a block: the card's limit, or the kernel's own if that is lower.
  [[nodiscard]] std::uint32_t most_threads() const;
};

/// Maps a file named in the PTX to the name that messages use. It gives nothing for a library's
/// file, whose code is reported at the user's line that called it.
using UserFiles = std::function<std::optional<std::string>(const std::string& path)>;

/// Immutable, so threads may share it. An instruction or call that is not supported stops a run
/// only when a thread reaches it.
class Program {
 public:
  /// @throws CannotJudge if the modules are past a limit of the simulator.
  Program(std::span<const ptx::Module> modules, const UserFiles& user_files);

  /// @param symbol The name in the PTX.
  /// @param module Where to look first, since `static` kernels may share a name.
  /// @return Null if there is none.
  [[nodiscard]] const KernelInfo* kernel(std::string_view symbol, std::size_t module = 0) const;

  /// Indexed by Site.
  [[nodiscard]] const std::vector<SourceLocation>& sites() const;

  [[nodiscard]] const Code& code() const { return *code_; }

 private:
  std::shared_ptr<const Code> code_;
};

}  // namespace cdplab::sim
