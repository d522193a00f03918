/// @file
/// Host code in a child process: its start, its sockets, and the limits on a lab's.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compile/host/program.hpp"
#include "execute/host/host_process.hpp"

namespace cdplab::execute::host {

/// What host code may use in one run of a lab's case. The manual states these.
inline constexpr unsigned kHostSeconds = 3;
inline constexpr unsigned kHostSecondsAsleep = 2;
inline constexpr std::uint64_t kHostMemoryBytes = std::uint64_t{256} << 20;

struct ChildLaunch {
  std::vector<std::string> arguments;
  std::array<int, 3> streams{};
  /// For a lab, which is confined and has no arguments or streams: how much it may print.
  std::optional<std::uint64_t> output_bytes;
};

/// It is killed when the result or this thread ends.
/// @throws CannotJudge if no process can be started.
[[nodiscard]] std::unique_ptr<HostProcess> start_child_host(const compile::HostProgram& program,
                                                            const ChildLaunch& launch,
                                                            int shared_memory);

}  // namespace cdplab::execute::host
