/// @file
/// How much one source may ask of the compilers. The manual states these.
#pragma once

#include <cstdint>

#include "base/child.hpp"

namespace cdplab::compile {

inline constexpr std::uint64_t kMebibyte = 1 << 20;

inline constexpr std::uint64_t kSourceBytes = 1 * kMebibyte;
inline constexpr std::uint64_t kPtxBytes = 16 * kMebibyte;
inline constexpr std::uint64_t kVariableBytes = 256 * kMebibyte;

/// The cache of builds, in all.
inline constexpr std::uint64_t kCacheBytes = 256 * kMebibyte;

/// For each of nvcc's stages. Past these, the source is at fault.
inline constexpr ProcessLimits kNvccLimits{
    .cpu_seconds = 10, .memory_bytes = 1024 * kMebibyte, .file_bytes = 64 * kMebibyte};

/// For a source that includes Thrust or CUB, whose headers alone come near those.
inline constexpr ProcessLimits kNvccLimitsWithLibraries{
    .cpu_seconds = 60, .memory_bytes = 3072 * kMebibyte, .file_bytes = 256 * kMebibyte};

/// Past these, the source goes to nvcc.
inline constexpr ProcessLimits kNvrtcLimits{.cpu_seconds = 2, .memory_bytes = 256 * kMebibyte};

/// Only a stalled machine gets this far, so it is never the source's fault.
inline constexpr Timeout kToolTimeout = std::chrono::minutes(5);

}  // namespace cdplab::compile
