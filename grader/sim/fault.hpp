/// @file
/// The facts of something that went wrong in device code. `analysis` puts them into words.
#pragma once

#include <cstdint>
#include <string>

#include "sim/memory.hpp"
#include "sim/task.hpp"

namespace cdplab::sim {

enum class Problem {
  kNullPointer,
  kWildPointer,
  kHostPointer,
  kOutOfBounds,
  kLocalOutOfBounds,
  kReturnedLocal,
  kForeignLocal,
  kForeignShared,
  kMisaligned,
  kReadOnly,
  kUseAfterFree,
  kUnsetValue,
  kAbsentLane,
  kUnwrittenBytes,
  kDoubleFree,
  kNotHeapBlock,
  kHeapFull,
  kBadShape,
  kTooManyRegisters,
  kLaunchPoolFull,
  kNotAKernel,
  kBadGraphLaunch,
  kBadStream,
  kSpecialStreamByHand,
  kRefusedStreamCall,
  kRefusedCall,
  kExitBeforeBarrier,
  kSplitBarrier,
  kNotInOwnMask,
  kEmptyWarpSync,
  kStuckAtSync,
  kSpinsForever,
  kLoopsForever,
  kAssert,
  kTrap,
  kWildCall,
  kDeepStack,
  kStackOverflow,
  kLargeFrames,
  kUnknownConversion,
  kPrintfOverflow,
  kStepLimit,
  kEndlessLoop,
  kGridLimit,
  kTooMuchWork,
  kUnsupported,
};

struct Fault {
  Problem problem = Problem::kUnsupported;
  ThreadId thread;
  Site site = 0;
  Site other_site = 0;  ///< The load, the other barrier, the early return, the launch waited for.
  const Region* region = nullptr;
  std::int64_t offset = 0;  ///< From the start of `region`.
  std::uint32_t bytes = 0;
  bool is_write = false;
  bool result_is_read = false;  ///< The program looks at what the refused call returned.
  std::string detail;           ///< Words for the middle of a sentence.
  std::string outcome;          ///< What became of an undefined value, if that was elsewhere.
  Site outcome_site = 0;
};

/// The values of `cudaError_t` that the device itself produces.
enum CudaError : int {
  kSuccess = 0,
  kErrorInvalidValue = 1,
  kErrorMemoryAllocation = 2,
  kErrorInvalidConfiguration = 9,
  kErrorInvalidMemcpyDirection = 21,
  kErrorLaunchPendingCountExceeded = 69,
  kErrorInvalidDeviceFunction = 98,
  kErrorInvalidDevice = 101,
  kErrorUnsupportedLimit = 215,
  kErrorInvalidResourceHandle = 400,
  kErrorIllegalAddress = 700,
  kErrorLaunchTimeout = 702,
  kErrorAssert = 710,
  kErrorMisalignedAddress = 716,
  kErrorLaunchFailure = 719,
  kErrorNotSupported = 801,
};

}  // namespace cdplab::sim
