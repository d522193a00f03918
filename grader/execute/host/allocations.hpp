/// @file
/// The memory that the host has allocated, and where it did so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "execute/host/managed_state.hpp"
#include "execute/host/process_memory.hpp"
#include "execute/host/refusal.hpp"
#include "sim/device.hpp"

namespace cdplab::execute::host {

struct Block {
  enum class Sort { kDevice, kManaged, kPinned, kRegistered };

  Sort sort = Sort::kDevice;
  sim::Address start = 0;
  std::size_t size = 0;
  unsigned flags = 0;
  std::size_t pitch = 0;
  bool is_borrowed = false;  ///< It is one of a lab's arrays.
  std::string name;          ///< May be empty.
  SourceLocation allocated_at;
  bool is_freed = false;
  SourceLocation freed_at;

  /// Its name, or else such words as `a block of 64 bytes`.
  [[nodiscard]] std::string describe() const;
  /// Points at the free if there was one, and else at the allocation.
  [[nodiscard]] Label label() const;
};

/// The simulator's copy of registered memory.
struct Mirror {
  Bytes now;
  Bytes fetched;  ///< As the host has it.
};

class Allocations {
 public:
  /// Both must outlive this.
  Allocations(sim::Device& device, SharedMemory& shared)
      : device_(&device), shared_(&shared), managed_(device) {}
  ~Allocations();
  Allocations(const Allocations&) = delete;
  Allocations& operator=(const Allocations&) = delete;

  /// @param block Has no start yet, unless it is registered memory.
  /// @return Its start.
  void* add(Block block);
  /// For device memory that a lab has allocated.
  void borrow(sim::Address start, std::size_t bytes, std::string name);

  /// The block, freed or not, that holds an address. Null if there is none.
  [[nodiscard]] const Block* find(sim::Address address) const;
  /// The same, but also for an address that has run off either end of a device block.
  [[nodiscard]] const Block* origin(sim::Address address) const;
  /// Whether a block, freed or not, holds any of these bytes.
  [[nodiscard]] bool overlaps(sim::Address start, std::size_t bytes) const;

  /// Refuses anything but the start of a live block: pinned for `cudaFreeHost`, and else not.
  void check_free(sim::Address start, bool pinned) const;
  /// Device code may go on using the block until release_freed().
  void mark_freed(sim::Address start, const SourceLocation& where);
  /// @pre The device is idle.
  /// @return The starts of the mirrors that are gone.
  std::vector<sim::Address> release_freed();
  /// Whether release_freed() has anything to do.
  [[nodiscard]] bool has_freed() const { return !freed_.empty(); }

  [[nodiscard]] std::size_t device_bytes() const { return device_bytes_; }
  [[nodiscard]] std::vector<const Block*> live_blocks() const;
  [[nodiscard]] ManagedState& managed() { return managed_; }
  [[nodiscard]] std::map<sim::Address, Mirror>& mirrors() { return mirrors_; }

 private:
  [[nodiscard]] std::uint8_t* place_on_host(Block& block);
  void release(const Block& block);

  sim::Device* device_;
  SharedMemory* shared_;
  ManagedState managed_;
  std::map<sim::Address, Mirror> mirrors_;
  std::map<sim::Address, Block> blocks_;
  std::vector<sim::Address> freed_;
  std::size_t device_bytes_ = 0;
};

}  // namespace cdplab::execute::host
