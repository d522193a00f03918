/// @file
/// Blocks of device memory, with a record of which bits have been written.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <map>
#include <memory>
#include <string>

#include "model/run.hpp"
#include "sim/address.hpp"
#include "sim/origin_map.hpp"

namespace cdplab::sim {

enum class RegionKind : std::uint8_t { kDevice, kMapped, kVariable, kConstant, kHeap, kShared };

/// One allocation or variable.
class Region {
 public:
  RegionKind kind = RegionKind::kDevice;
  bool is_live = true;
  std::uint32_t id = 0;  ///< Among global regions; for a shared one, its slot.
  Address start = 0;
  std::size_t size = 0;
  std::uint8_t* data = nullptr;
  std::uint8_t* written = nullptr;  ///< A set bit for each initialised bit. Null if all are.
  std::size_t element_bytes = 0;    ///< 0 if unknown.
  std::size_t pitch = 0;            ///< From one row to the next, if the runtime chose that.
  Site allocated_at = 0;
  Site freed_at = 0;
  bool tolerates_same_value = false;  ///< As in Array.
  std::string name;
  OriginMap origins;
  bool is_written_unseen = false;  ///< The host may write here and not say so.

  /// Zeroed pages that cost nothing until they are touched. @return False if there is no room.
  bool reserve(bool initialized);
  /// Starts to track initialisation, unless it is written unseen.
  void expect_unset_bits();
  /// For memory that is not its own: nothing in it is set, and the host will tell of its writes.
  void start_unset();
  void mark_written(std::size_t offset, std::size_t bytes);
  void mark_all_written();
  /// Stops tracking initialisation, if every bit is set by now.
  void notice_if_all_written();
  void release();

  [[nodiscard]] bool is_defined(std::size_t offset, std::size_t bytes) const {
    return written == nullptr || std::all_of(written + offset, written + offset + bytes,
                                             [](std::uint8_t bits) { return bits == 0xff; });
  }
  [[nodiscard]] bool holds(Address address, std::size_t bytes) const {
    return bytes <= size && address - start <= size - bytes;
  }

 private:
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };
  using Storage = std::unique_ptr<std::uint8_t, Free>;

  Storage data_storage_;
  Storage written_storage_;
  std::size_t known_unset_ = 0;  ///< The byte that notice_if_all_written() last found unset.
};

/// All regions but the shared ones. No address is used twice, so a stale pointer stays stale.
class GlobalMemory {
 public:
  /// @return Null if there is no room.
  Region* allocate(RegionKind kind, std::size_t size, bool initialized);
  /// @param start,data Its address on the host, and its bytes in this process.
  Region* map(Address start, std::uint8_t* data, std::size_t size);

  /// The region, live or not, that a pointer came from. Null if none.
  [[nodiscard]] Region* find(Address address);
  [[nodiscard]] const Region* find(Address address) const;

  [[nodiscard]] const std::deque<Region>& regions() const { return regions_; }

 private:
  std::deque<Region> regions_;
  std::map<Address, Region*> mapped_;
};

}  // namespace cdplab::sim
