/// @file
/// The streams that device code can name.
#pragma once

#include <cstdint>

#include "sim/runtime/call.hpp"

namespace cdplab::sim {

enum SpecialStream : std::uint64_t { kImplicit, kLegacy, kPerThread, kTail, kFireAndForget };

/// The stream that a `cudaStream_t` means to the calling thread.
/// @return kNoStream, after refusing the call, if the thread may not use it.
[[nodiscard]] StreamId resolve_stream(const Call& call, std::uint64_t handle);

}  // namespace cdplab::sim
