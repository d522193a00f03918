/// @file
/// The card that the simulator claims to be: an H100 80GB, as it describes itself.
#pragma once

#include <cstddef>
#include <optional>

namespace cdplab {

namespace h100 {

inline constexpr const char* kName = "NVIDIA H100 80GB HBM3";
inline constexpr std::size_t kMemoryBytes = 85'017'493'504;
inline constexpr std::size_t kFreeMemoryBytes = 84'465'090'560;  ///< In a fresh context.
inline constexpr int kMultiprocessors = 132;
inline constexpr int kMaxThreadsPerBlock = 1024;
inline constexpr int kSharedBytesByOptIn = 232'448;
/// PTX does not say how many registers a kernel needs. With this many, they never limit occupancy.
inline constexpr int kAssumedRegisters = 32;

}  // namespace h100

/// @param attribute A `cudaDeviceAttr`.
/// @return Nothing if there is no such attribute.
[[nodiscard]] std::optional<int> device_attribute(int attribute);

/// @param shared_bytes Static and dynamic together.
[[nodiscard]] int active_blocks_per_multiprocessor(int threads, std::size_t shared_bytes);

}  // namespace cdplab
