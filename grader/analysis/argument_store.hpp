/// @file
/// Keeps the bytes that each launch passes, and reads them by the kernel's DWARF when asked.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/pointee.hpp"
#include "model/arguments.hpp"
#include "ptx/debug_info.hpp"
#include "sim/task.hpp"

namespace cdplab::sim {
class Machine;
}

namespace cdplab::analysis {

/// It needs neither the machine nor the program once the run is over.
class ArgumentStore : public Arguments::Store, public std::enable_shared_from_this<ArgumentStore> {
 public:
  /// Of each launch. CUDA allows 32 KB, which many launches would turn into gigabytes.
  static constexpr std::size_t kMostBytes = 256;

  /// @param task Must be a kernel's launch.
  [[nodiscard]] Arguments add(const sim::Task& task, const sim::Machine& machine);
  [[nodiscard]] std::vector<LaunchArgument> read(std::size_t launch) const override;

 private:
  struct Kernel {
    std::string symbol;
    std::shared_ptr<const ptx::DebugSource> source;
    std::vector<sim::KernelInfo::Parameter> parameters;
  };

  /// Its bytes start at `start`, and are followed by as many that tell which bits are set.
  struct Launch {
    sim::KernelId kernel = 0;
    std::uint32_t size = 0;
    std::size_t start = 0;
  };

  class Reader;

  std::unordered_map<sim::KernelId, Kernel> kernels_;
  std::vector<Launch> launches_;
  Bytes bytes_;
  std::vector<std::uint32_t>
      regions_;  ///< For each 8 of `bytes_`, what they point to as a pointer.
  std::unordered_map<std::uint32_t, Pointee> pointees_;  ///< By region.
};

}  // namespace cdplab::analysis
