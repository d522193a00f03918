/// @file
/// One launch or call from the host with its data: what the simulator and a GPU are both given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace cdplab {

using Bytes = std::vector<std::uint8_t>;

struct Dim3 {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;

  [[nodiscard]] std::uint64_t volume() const { return std::uint64_t{x} * y * z; }
  /// The coordinates of a block or thread from its place in line, where x runs fastest.
  [[nodiscard]] Dim3 coordinates(std::uint64_t index) const;
  bool operator==(const Dim3&) const = default;
};

/// The limits that `cudaDeviceSetLimit` changes, with an H100's defaults.
struct DeviceLimits {
  std::size_t stack_bytes = 1024;
  std::size_t printf_bytes = 8'650'752;
  std::size_t heap_bytes = 8'388'608;
  std::size_t pending_launches = 2048;

  bool operator==(const DeviceLimits&) const = default;
};

/// A lab allows no refused launch and no null `malloc`. A whole program may handle them itself.
enum class Standard { kLab, kWholeProgram };

/// Where the simulator gives up. Counting work, not seconds, keeps verdicts alike on all machines.
struct WorkLimits {
  std::uint64_t steps = 20'000'000;  ///< See WorkCounts::steps.
  std::uint64_t grids = 100'000;
  std::uint64_t output_bytes = std::uint64_t{16} << 20;
  std::uint64_t memory_bytes = std::uint64_t{96} << 20;  ///< With what the checks keep.
  /// A whole program gets the steps and grids anew at each launch from the host, and more steps
  /// for work that ends; see sim::Budget.
  Standard standard = Standard::kLab;
};

/// Which accesses to an array a Run keeps. Each but the first includes the writes.
enum class Trace {
  kNone = 0,
  kWrites = 1,
  kFirstReads = 3,  ///< Each grid's first read of each element, in Run::accesses.
  kReaders = 5,     ///< Every read, in Run::read_patterns.
  kAll = 7,
};

[[nodiscard]] constexpr Trace operator|(Trace one, Trace other) {
  return Trace(int(one) | int(other));
}
[[nodiscard]] constexpr bool includes(Trace whole, Trace part) { return (whole | part) == whole; }

/// One number inside a struct or a vector type.
struct Member {
  std::string name;  ///< What follows the element and a dot: `x`, `control[1].y`.
  std::size_t offset = 0;
  std::size_t bytes = 4;
};

struct Array {
  std::string name;  ///< As messages call it: `data` in `data[3]`.
  std::size_t element_bytes = 4;
  Bytes bytes;
  bool initialized = true;  ///< If not, the bytes only give the size, as after `cudaMalloc`.
  Trace trace = Trace::kWrites;
  std::vector<std::uint32_t> shape;  ///< Its extents, the slowest first. Empty for a plain row.
  std::vector<Member> members;       ///< Of one element. Empty if that is a plain number.
  bool is_constant = false;  ///< It is no argument, but the `__constant__` variable of this name.
  std::uint32_t image_width = 0;  ///< If it is not 0, messages call the elements pixels.
  bool is_output = false;         ///< It is a mistake to leave an undefined value in it.
  /// Unordered threads may write one value to an element, and read it meanwhile.
  bool tolerates_same_value = false;
};

/// A pointer into one of Job::arrays.
struct ArrayArgument {
  std::size_t array = 0;
  std::size_t offset = 0;  ///< In bytes. Only a card takes one.
};

/// A scalar's bytes, or a pointer.
using Argument = std::variant<Bytes, ArrayArgument>;

/// What a job starts. A host function has no shape, since it makes its own launches.
enum class Entry { kKernel, kHostWithDevicePointers, kHostWithHostPointers };

struct Job {
  std::string kernel;  ///< The entry's name in the PTX.
  Dim3 grid;
  Dim3 block;
  std::uint32_t shared_bytes = 0;
  std::vector<Argument> arguments;
  std::vector<Array> arrays;
  bool as_device_graph = false;  ///< Launch it as the one node of a device-launchable graph.
  DeviceLimits limits;
  WorkLimits work_limits;
  Entry entry = Entry::kKernel;
  bool traces_results = false;  ///< Asks for ArrayResult::made_by_host.
};

}  // namespace cdplab
