/// @file
/// What passes between the process of the host code and the simulator's. The first asks, and then
/// obeys orders until it gets its result. The second believes nothing that it is told.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace cdplab::wire {

/// Holds the numbers of three open descriptors: the socket, the shared memory and the doorbell.
inline constexpr const char* kDescriptorsVariable = "CDPLAB_HOST_LINK";

/// Longer data travels in pieces.
inline constexpr std::size_t kLargestPayload = std::size_t{1} << 20;

enum class Ask : std::uint32_t {
  kHello,        ///< `value` is where the shared memory lies.
  kCall,         ///< `number` is its place in api_functions.inc. The payload has its arguments.
  kLaunch,       ///< The same, written with `<<<...>>>`.
  kAnswer,       ///< To an order.
  kEmptyLog,     ///< Control::log is full.
  kPoll,         ///< It waits for a change in memory. `value` is 1 if in its own memory.
  kWake,         ///< From the thread that the doorbell wakes.
  kCrash,        ///< `number` is the signal, and `value` the address, if it names one.
  kArguments,    ///< Of a lab's entry. The result is the address of an array of their addresses.
  kUnconfined,   ///< The filter is refused, with the error `number`. It goes on if it is let.
  kLoading,      ///< All that follows may come from the answer.
  kCannotLoad,   ///< The payload says why.
  kForbidden,    ///< The payload names the system call.
  kOutOfMemory,  ///< Its own, which is limited in a lab.
  kReturned,     ///< From the entry.
  kExit,         ///< It has called `exit` instead.
};

struct Request {
  Ask ask = Ask::kCall;
  std::uint32_t number = 0;
  std::uint64_t value = 0;
  std::uint64_t thread = 0;
  std::uint64_t line = 0;  ///< The user's innermost instruction, before loading; 0 if none.
  std::uint64_t payload_bytes = 0;
};

enum class Do : std::uint32_t {
  kReturn,    ///< `address` is the result.
  kRead,      ///< `bytes` at `address`.
  kReadText,  ///< The same, but up to a zero byte.
  kGather,    ///< What an array of pointers at `address` points at. The payload has the sizes.
  kWrite,     ///< The payload, to `address`. This and the next four get no answer.
  kPrint,     ///< The payload, on the standard output.
  kUserCode,  ///< The payload has more Range of the user's instructions, in order.
  kWatch,     ///< Log accesses to `bytes` at `address` too; with no bytes, stop that.
  kListen,    ///< Start a thread that waits for the doorbell.
  kLocate,    ///< Give the Location of `bytes` at `address`.
  kCallBack,  ///< Call the function at `address` with the three words of the payload.
  kStop,      ///< Flush the output and end.
};

struct Order {
  Do what = Do::kReturn;
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  std::uint64_t payload_bytes = 0;
};

struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// Where an address lies in the host's own memory.
struct Location {
  enum class Area : std::uint64_t { kUnmapped, kHeap, kFrame, kElsewhere };

  Area area = Area::kUnmapped;
  std::uint64_t base = 0;  ///< The start of the heap block, the top of the frame, or the program's.
  std::uint64_t size = 0;  ///< Of the heap block.
  std::uint64_t line = 0;  ///< That allocated the block, or that the frame has reached.
};

/// One instruction's accesses to adjacent bytes.
struct Access {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint32_t line = 0;
  std::uint8_t is_write = 0;
  std::uint8_t is_strong = 0;  ///< Volatile or atomic.
};

/// The start of the shared memory, where a crash cannot lose it. The simulator empties the log at
/// each request.
struct Control {
  static constexpr std::uint32_t kLogSize = 16'384;

  std::atomic<std::uint8_t> has_queued_work;
  std::atomic<std::uint8_t> has_queued_callback;
  std::atomic<std::uint32_t> logged;
  std::array<Access, kLogSize> log;
};

}  // namespace cdplab::wire
