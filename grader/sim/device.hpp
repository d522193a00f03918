/// @file
/// The simulated GPU, as its host sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/job.hpp"
#include "model/run.hpp"
#include "sim/program.hpp"
#include "sim/schedule.hpp"
#include "sim/work.hpp"

namespace cdplab::sim {

class HostMemory;
class Machine;
class Observer;

enum class MemoryKind { kDevice, kMapped, kVariable, kConstant, kHeap };

struct Extent {
  Address start = 0;
  std::size_t size = 0;
  MemoryKind kind = MemoryKind::kDevice;
};

/// Work runs only while the host waits. After a fault nothing more runs, and waits return at once.
/// Not thread-safe.
class Device {
 public:
  /// @param program,observers,host Must outlive the device.
  Device(const Program& program, const Schedule& schedule, const WorkLimits& work_limits,
         std::vector<Observer*> observers, HostMemory* host = nullptr);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  /// May be changed between launches.
  [[nodiscard]] DeviceLimits& limits();

  /// Uninitialised memory, as from `cudaMalloc`.
  /// @param name,element_bytes Messages speak of `name[3]`. With no name they use the source's.
  /// @return 0 if there is no room.
  [[nodiscard]] Address allocate(std::size_t bytes, std::string name = {},
                                 std::size_t element_bytes = 0);

  /// Lets device code use host memory at its host address, as with pinned or managed memory.
  /// @param data Where its bytes are in this process.
  void map(Address start, std::uint8_t* data, std::size_t bytes, std::string name = {});

  /// For a block from map(), such as managed memory: nothing in it is set yet. From now on the
  /// host must tell of each of its writes there, and should tell of its reads.
  void start_unset(Address start);
  /// These three pass over what lies outside the live block at the address.
  void host_writes(Address address, std::size_t bytes);
  [[nodiscard]] bool is_defined(Address address, std::size_t bytes) const;
  /// Reports what is undefined there. A copy to the host does that by itself.
  void host_reads(Address address, std::size_t bytes, const SourceLocation& where);

  /// Reports the undefined values that threads have left in a block of a lab's results.
  void check_output(Address start);

  /// Undoes allocate() or map(). Wait for the work that uses the memory first.
  /// @return False if no such live block starts there.
  bool release(Address start);

  /// The live block that holds an address or ends at it; nothing for plain host memory.
  [[nodiscard]] std::optional<Extent> extent(Address address) const;

  /// A `__device__` or `__constant__` variable. A `__managed__` one is MemoryKind::kMapped.
  /// @param symbol,module As for Program::kernel.
  [[nodiscard]] std::optional<Extent> variable(std::string_view symbol,
                                               std::size_t module = 0) const;

  /// A stream that is ordered with no other. The legacy stream's rules are the caller's to add.
  [[nodiscard]] StreamId create_stream();

  /// Whether a GPU would accept the launch's shape and shared memory.
  /// @param shared_limit Static and dynamic bytes together. A kernel may have opted in to more.
  [[nodiscard]] bool accepts(const KernelLaunch& launch,
                             std::size_t shared_limit = kDefaultSharedLimit) const;

  /// @param after Earlier work that must be complete first, besides that in the stream.
  /// @param called_at The host's line, for messages.
  /// @pre A launch is accepted, and a copy or fill stays inside its blocks.
  TaskId enqueue(StreamId stream, Work work, std::span<const TaskId> after = {},
                 const SourceLocation& called_at = {});

  [[nodiscard]] GraphHandle add_graph(Graph graph);
  /// Runs that are already queued keep the old nodes.
  void replace_graph(GraphHandle handle, Graph graph);

  /// Runs until the task is complete, and orders it before the host's later calls.
  void wait(TaskId task);
  void wait_all();

  /// The `printf` calls since the last time, also those that a GPU's buffer would have lost.
  [[nodiscard]] std::string flush_output();

  [[nodiscard]] Ending ending() const;

  /// The sticky `cudaError_t` after a fault, such as 700; 0 while all is well.
  [[nodiscard]] int error() const;

  /// For observers and their tests.
  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] Machine& machine() { return *machine_; }

 private:
  std::unique_ptr<Machine> machine_;
};

}  // namespace cdplab::sim
