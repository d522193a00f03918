/// @file
/// What happened when a Job ran.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "model/arguments.hpp"
#include "model/finding.hpp"
#include "model/job.hpp"

namespace cdplab {

/// An index into Run::grids.
using GridIndex = std::uint32_t;
inline constexpr GridIndex kHost = std::numeric_limits<GridIndex>::max();

/// An index into Run::sites; 0 is an unknown place.
using Site = std::uint32_t;

/// A point in a run, to hand to Order::before.
using Moment = std::uint32_t;

/// Blocks and threads are numbered in line; see Dim3::coordinates.
struct ThreadRef {
  GridIndex grid = kHost;
  std::uint32_t block = 0;
  std::uint32_t thread = 0;

  bool operator==(const ThreadRef&) const = default;
};

enum class StreamKind { kHost, kImplicit, kNamed, kPerThread, kFireAndForget, kTail, kGraph };

/// A node of the launch tree.
struct Grid {
  std::string kernel;  ///< As in the source, without parameters: `search::stamp<1>`.
  Dim3 grid;
  Dim3 block;
  ThreadRef launcher;       ///< Its `grid` is the parent, or kHost.
  std::uint32_t depth = 0;  ///< 0 if the host launched it.
  StreamKind stream_kind = StreamKind::kHost;
  std::uint32_t stream = 0;  ///< Equal for the grids that share a stream, and only for those.
  Site launch_site = 0;
  Moment start = 0;       ///< Before its first instruction.
  Moment completion = 0;  ///< After its threads and all that it launched.
  /// The clock of this one run, in steps. 0 if it never got there.
  std::uint64_t launched_at = 0;
  std::uint64_t started_at = 0;
  std::uint64_t exited_at = 0;
  std::uint64_t completed_at = 0;
  std::uint64_t instructions = 0;  ///< Summed over its own threads.
  Arguments arguments;
};

/// What one `printf` call wrote. That may be part of a line, or several.
struct Printed {
  std::string text;
  ThreadRef thread;
  Site site = 0;
  Moment moment = 0;
};

/// One element read or written. A wider access gives several; an atomic, a read and then a write.
struct ArrayAccess {
  std::uint32_t array = 0;  ///< An index into Job::arrays.
  std::uint32_t element = 0;
  bool is_write = false;
  ThreadRef thread;  ///< For a `cudaMemcpyAsync` or `cudaMemsetAsync`, the thread that called it.
  Site site = 0;
  std::uint64_t value = 0;  ///< The element's first eight bytes after the access.
};

/// The elements that one thread accesses at one site, as nested loops. It has no order or values.
struct AccessPattern {
  static constexpr std::size_t kLoops = 3;
  struct Loop {
    std::int32_t stride = 0;
    std::uint32_t count = 1;

    bool operator==(const Loop&) const = default;
  };

  std::uint32_t array = 0;
  ThreadRef thread;
  Site site = 0;
  std::uint32_t first = 0;
  std::uint64_t sequence = 0;        ///< Smaller for a pattern that began earlier.
  std::array<Loop, kLoops> loops{};  ///< The innermost first.

  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (std::int64_t k = 0; k < loops[2].count; ++k) {
      for (std::int64_t j = 0; j < loops[1].count; ++j) {
        const std::int64_t start = first + k * loops[2].stride + j * loops[1].stride;
        for (std::int64_t i = 0; i < loops[0].count; ++i) {
          visit(std::uint32_t(start + i * loops[0].stride));
        }
      }
    }
  }
};

struct ArrayResult {
  Bytes bytes;
  /// Numbers that hold no set value, in order. Each of Array::members counts as one.
  std::vector<std::uint32_t> uninitialized;
  /// Numbers, counted in the same way, that host code has computed. See Job::traces_results.
  std::vector<std::uint32_t> made_by_host;
  Site host_wrote_at = 0;  ///< A line of host code that writes or copies into it.
};

/// The order that CUDA guarantees, whatever this one run happened to do.
class Order {
 public:
  virtual ~Order() = default;
  [[nodiscard]] virtual bool before(Moment first, Moment second) const = 0;
};

struct WorkCounts {
  std::uint64_t steps = 0;         ///< Instructions, each counted once for the lanes that share it.
  std::uint64_t instructions = 0;  ///< Instructions, counted for each thread.
  std::uint64_t refused_launches = 0;
  std::uint64_t heap_allocations = 0;
  std::uint64_t leaked_blocks = 0;
  std::uint64_t heap_reads = 0;   ///< Loads, atomics and copies that read the device heap.
  std::uint64_t array_reads = 0;  ///< Those that read memory which the host allocated.
};

enum class Ending {
  kFinished,
  kStopped,      ///< By a fault, a deadlock or a work limit, which an error finding describes.
  kUnsupported,  ///< Could not judge: a finding names the instruction or call.
};

/// A run on a GPU has only an ending, arrays, findings, and output (a line each) without threads.
struct Run {
  std::string schedule;
  Ending ending = Ending::kFinished;
  std::vector<ArrayResult> arrays;    ///< As Job::arrays.
  std::vector<Printed> output;        ///< In the order of this run.
  std::vector<Grid> grids;            ///< In launch order, so a parent precedes its children.
  std::vector<ArrayAccess> accesses;  ///< In the order of this run.
  std::vector<AccessPattern> read_patterns;  ///< Of the arrays with Trace::kReaders.
  std::vector<Finding> findings;
  WorkCounts work;
  std::vector<SourceLocation> sites;
  std::shared_ptr<const Order> order;
  double card_microseconds = 0;  ///< On a GPU: from an event before the launch to one after it.
  bool has_host_entry = false;
  std::vector<std::string> host_output;  ///< The lines that a lab's host code printed.

  /// The grids that the answer launched: all but an entry kernel's own.
  [[nodiscard]] std::size_t launches() const {
    return has_host_entry || grids.empty() ? grids.size() : grids.size() - 1;
  }
};

/// A coordinate as a student would write it: `3`, or `(3, 1)` in a shape that is not a line.
[[nodiscard]] std::string describe_index(std::uint64_t index, const Dim3& shape);

/// `<<<2, 64>>>`, or `<<<(2, 2), 64>>>`.
[[nodiscard]] std::string describe_shape(const Dim3& grid, const Dim3& block);

/// `thread 3 of block 0 of add_one`, or `the host`.
[[nodiscard]] std::string describe_thread(const std::vector<Grid>& grids, const ThreadRef& thread);

/// How a grid came to run: `host > parent(data) (block 0, thread 3) > add_one(element=&data[3])`.
/// Long ones are shortened.
[[nodiscard]] std::string describe_launch_path(const std::vector<Grid>& grids, GridIndex grid);

}  // namespace cdplab
