#include "sim/transfers.hpp"

#include <cstring>

#include "sim/deliveries.hpp"
#include "sim/machine.hpp"

namespace cdplab::sim {
namespace {

/// One row on one side. Without a region it is plain host memory.
struct Row {
  Region* region = nullptr;
  Address address = 0;
  std::uint8_t* data = nullptr;  ///< Null if it lies in the host's process.

  /// @pre It has a region.
  [[nodiscard]] std::size_t offset() const { return address - region->start; }
  [[nodiscard]] std::uint8_t* written() const {
    return region == nullptr || region->written == nullptr ? nullptr : region->written + offset();
  }
};

/// Memory may have been freed since the transfer was queued. Only the host may name its own.
Row find_row(Machine& machine, const Task& task, Address address, std::size_t bytes,
             bool is_write) {
  Region* region = machine.memory.find(address);
  const bool is_from_host = task.launcher.task == kHostTask;
  const bool is_inside = region != nullptr && region->is_live && region->holds(address, bytes);
  if (is_inside && (is_from_host || !is_write || region->kind != RegionKind::kConstant)) {
    return {region, address, region->data + (address - region->start)};
  }
  if (is_from_host && window_of(address) == Window::kHost) {
    return {.address = address,
            .data = machine.host != nullptr ? nullptr : reinterpret_cast<std::uint8_t*>(address)};
  }
  Fault fault{.problem = Problem::kWildPointer, .thread = task.launcher, .site = task.site};
  fault.is_write = is_write;
  if (region != nullptr) {
    fault.problem = is_inside         ? Problem::kReadOnly
                    : region->is_live ? Problem::kOutOfBounds
                                      : Problem::kUseAfterFree;
    fault.region = region;
    fault.offset = std::int64_t(address - region->start + (region->is_live ? bytes - 1 : 0));
    fault.bytes = 1;
  }
  machine.stop(fault, kErrorIllegalAddress);
}

void mark_written(const Row& row, std::size_t bytes) {
  if (row.region != nullptr) row.region->mark_written(row.offset(), bytes);
}

void announce(Machine& machine, const Task& task, const Row& row, std::size_t bytes,
              bool is_write) {
  if (row.region == nullptr) return;
  machine.announce(&Observer::on_transfer,
                   Transfer{&task, row.region, row.offset(), bytes, is_write});
}

/// @param produce Puts the bytes where it is told: in the row, or in a buffer for the host's
/// process.
template <typename Produce>
void write_bytes(Machine& machine, const Row& to, std::size_t bytes, const Produce& produce) {
  if (to.data != nullptr) return produce(to.data);
  Bytes passing(bytes);
  produce(passing.data());
  machine.host->write_row(to.address, passing.data(), bytes);
}

void move_bytes(Machine& machine, const Row& to, const Row& from, std::size_t bytes) {
  if (from.data == nullptr) {
    write_bytes(machine, to, bytes,
                [&](std::uint8_t* data) { machine.host->read_row(from.address, data, bytes); });
  } else if (to.data == nullptr) {
    machine.host->write_row(to.address, from.data, bytes);
  } else {
    std::memmove(to.data, from.data, bytes);
  }
}

/// What device code asks for counts as its work.
void charge(Machine& machine, const Task& task, std::size_t bytes) {
  if (task.launcher.task == kHostTask) return;
  machine.clock += 1 + bytes / 16;
  machine.check_limits(task.launcher, task.site);
}

}  // namespace

void run_copy(Machine& machine, const Task& task, const Copy& copy) {
  for (std::size_t row = 0; row < copy.rows && copy.bytes > 0; ++row) {
    const Row from = find_row(machine, task, copy.from + row * copy.from_pitch, copy.bytes, false);
    const Row to = find_row(machine, task, copy.to + row * copy.to_pitch, copy.bytes, true);
    charge(machine, task, copy.bytes);
    move_bytes(machine, to, from, copy.bytes);
    if (from.written() == nullptr) {
      mark_written(to, copy.bytes);
    } else if (to.region == nullptr || to.region->is_written_unseen) {
      check_delivery(machine, Delivery::kCopy, *from.region, from.offset(), copy.bytes, task.site);
    } else {
      to.region->expect_unset_bits();
      std::memmove(to.written(), from.written(), copy.bytes);
      to.region->origins.copy(to.offset(), from.region->origins, from.offset(), copy.bytes);
    }
    announce(machine, task, from, copy.bytes, false);
    announce(machine, task, to, copy.bytes, true);
  }
}

void run_fill(Machine& machine, const Task& task, const Fill& fill) {
  for (std::size_t row = 0; row < fill.rows && fill.bytes > 0; ++row) {
    const Row to = find_row(machine, task, fill.to + row * fill.pitch, fill.bytes, true);
    charge(machine, task, fill.bytes);
    write_bytes(machine, to, fill.bytes, [&](std::uint8_t* data) {
      for (std::size_t i = 0; i < fill.bytes; ++i) {
        data[i] = std::uint8_t(fill.value >> 8 * (i & (fill.value_bytes - 1)));
      }
    });
    mark_written(to, fill.bytes);
    announce(machine, task, to, fill.bytes, true);
  }
}

}  // namespace cdplab::sim
