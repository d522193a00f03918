/// @file
/// The memory that the host has allocated, and where it did so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cudart/runtime/refusal.hpp"
#include "sim/device.hpp"

namespace cdplab::cudart {

[[nodiscard]] inline sim::Address address_of(const void* pointer) {
  return reinterpret_cast<sim::Address>(pointer);
}

[[nodiscard]] inline void* pointer_to(sim::Address address) {
  return reinterpret_cast<void*>(address);
}

[[nodiscard]] std::size_t page_bytes();

struct Block {
  enum class Sort { kDevice, kManaged, kPinned, kRegistered };

  Sort sort = Sort::kDevice;
  sim::Address start = 0;
  std::size_t size = 0;
  unsigned flags = 0;
  std::string name;  ///< May be empty.
  SourceLocation allocated_at;
  bool is_freed = false;
  SourceLocation freed_at;

  /// Its name, or else such words as `a block of 64 bytes`.
  [[nodiscard]] std::string describe() const;
  /// Points at the free if there was one, and else at the allocation.
  [[nodiscard]] Label label() const;
};

class Allocations {
 public:
  /// @param device Must outlive this.
  explicit Allocations(sim::Device& device) : device_(&device) {}
  ~Allocations();
  Allocations(const Allocations&) = delete;
  Allocations& operator=(const Allocations&) = delete;

  /// @param block Has no start yet, unless it is registered memory.
  /// @return Its start.
  void* add(Block block);

  /// The block, freed or not, that holds an address. Null if there is none.
  [[nodiscard]] const Block* find(sim::Address address) const;
  /// The same, but also for an address that has run off either end of a device block.
  [[nodiscard]] const Block* origin(sim::Address address) const;

  /// Refuses anything but the start of a live block: pinned for `cudaFreeHost`, and else not.
  void check_free(sim::Address start, bool pinned) const;
  /// Device code may go on using the block until release_freed().
  void mark_freed(sim::Address start, const SourceLocation& where);
  /// @pre The device is idle.
  void release_freed();
  /// Whether release_freed() has anything to do.
  [[nodiscard]] bool has_freed() const { return !freed_.empty(); }

  [[nodiscard]] std::size_t device_bytes() const { return device_bytes_; }
  /// Whether the host can see what a kernel writes without asking the runtime.
  [[nodiscard]] bool has_mapped() const { return has_mapped_; }

 private:
  void release(const Block& block);

  sim::Device* device_;
  std::map<sim::Address, Block> blocks_;
  std::vector<sim::Address> freed_;
  std::size_t device_bytes_ = 0;
  bool has_mapped_ = false;
};

}  // namespace cdplab::cudart
