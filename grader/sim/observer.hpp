/// @file
/// The events that the simulator announces. Each defaults to nothing.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/fault.hpp"
#include "sim/warp.hpp"

namespace cdplab::sim {

class Machine;

/// One instruction's access to one region, announced before it takes effect. An atomic comes a
/// lane at a time.
struct Access {
  enum class Sort : std::uint8_t { kRead, kWrite, kUpdate };

  Sort sort = Sort::kRead;
  Strength strength;
  const Warp* warp = nullptr;
  LaneMask lanes = 0;
  const Region* region = nullptr;
  const Address* addresses = nullptr;  ///< By lane. Aligned to `bytes`.
  std::uint32_t bytes = 0;
  Site site = 0;
  std::uint32_t element_bytes = 0;
  std::array<const std::uint64_t*, Op::kMaxVector> values{};  ///< To be written: element, lane.

  [[nodiscard]] std::size_t offset(unsigned lane) const { return addresses[lane] - region->start; }
  [[nodiscard]] std::uint8_t new_byte(unsigned lane, std::size_t index) const {
    return std::uint8_t(values[index / element_bytes][lane] >> 8 * (index % element_bytes));
  }
};

/// One side of one row of a copy or fill, announced after it.
struct Transfer {
  const Task* task = nullptr;
  const Region* region = nullptr;
  std::size_t offset = 0;
  std::size_t bytes = 0;
  bool is_write = false;
};

/// The opcode of an instruction that a tool adds to a parsed module, to hear when lanes pass it.
/// No PTX text can spell it. Its operands are a number and, perhaps, an address, whose state space
/// is the opcode's suffix.
inline constexpr std::string_view kProbeOpcode = "<probe>";

struct Probe {
  std::uint32_t number = 0;
  const Warp* warp = nullptr;
  LaneMask lanes = 0;
  Site site = 0;
  const Address* addresses = nullptr;  ///< By lane, generic and unchecked. Null if it has none.
};

/// A call that records an event in a stream, or makes a stream wait for it.
struct EventUse {
  std::uint64_t event = 0;  ///< Its handle.
  StreamId stream = kNoStream;
  Site site = 0;
  bool is_record = false;
};

class Observer {
 public:
  virtual ~Observer() = default;

  /// What it keeps, which counts towards WorkLimits::memory_bytes.
  [[nodiscard]] virtual std::size_t bytes_kept() const { return 0; }

  /// Comes first. The machine's clock dates all later events.
  virtual void on_attach(const Machine& /*machine*/) {}

  /// The launcher has no block unless a thread made the call.
  virtual void on_enqueue(const Task& /*task*/, Thread /*launcher*/) {}
  virtual void on_start(const Task& /*task*/) {}
  /// All its threads have exited.
  virtual void on_exit(const Task& /*task*/) {}
  virtual void on_complete(const Task& /*task*/) {}
  /// Also for a wait that has nothing to wait for, and so is never queued.
  virtual void on_event_use(const EventUse& /*use*/) {}
  virtual void on_host_wait(TaskId /*task*/) {}
  /// The host has waited for everything.
  virtual void on_idle() {}
  /// Comes every few thousand steps, even in an endless loop.
  virtual void on_tick() {}
  /// The machine stops for now, and the host goes on.
  virtual void on_pause() {}

  virtual void on_block_start(const Block& /*block*/) {}
  virtual void on_block_end(const Block& /*block*/) {}

  virtual void on_access(const Access& /*access*/) {}
  virtual void on_probe(const Probe& /*probe*/) {}
  virtual void on_transfer(const Transfer& /*transfer*/) {}
  /// The thread has no block if the host frees it.
  virtual void on_free(const Region& /*region*/, Thread /*thread*/) {}

  /// All the block's live threads have met.
  virtual void on_barrier(const Block& /*block*/) {}
  virtual void on_warp_sync(const Warp& /*warp*/, LaneMask /*lanes*/) {}
  /// Lanes reach a barrier for part of a block.
  virtual void on_arrive(const Warp& /*warp*/, LaneMask /*lanes*/, unsigned /*barrier*/) {}
  /// That barrier opens for the strands that wait at it.
  virtual void on_open(const Block& /*block*/, unsigned /*barrier*/) {}
  virtual void on_fence(const Warp& /*warp*/, LaneMask /*lanes*/, Scope /*scope*/) {}

  virtual void on_print(Thread /*thread*/, Site /*site*/, std::string_view /*text*/) {}
  virtual void on_flush() {}

  virtual void on_fault(const Fault& /*fault*/) {}
  /// A thread asks for its last error.
  virtual void on_error_read(ThreadId /*thread*/) {}
};

}  // namespace cdplab::sim
