/// @file
/// The memory that both processes have mapped: managed and pinned blocks, and a lab's host arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "base/descriptor.hpp"
#include "execute/host/wire.hpp"
#include "sim/work.hpp"

namespace cdplab::execute::host {

[[nodiscard]] std::size_t page_bytes();

/// A file in memory, which nothing else can open.
/// @throws CannotJudge if the system has none to give.
[[nodiscard]] Descriptor memory_file();

/// Addresses are those of the host's process. None is used twice, and a gap follows each piece, so
/// a stale or stray pointer still tells where it came from.
class SharedMemory {
 public:
  struct Piece {
    sim::Address start = 0;
    std::size_t size = 0;
    std::string name;  ///< May be empty.
    bool is_freed = false;
    std::uint32_t written_by = 0;  ///< The last instruction of host code to do so.

    [[nodiscard]] bool holds(sim::Address address, std::size_t bytes) const {
      return bytes <= size && address - start <= size - bytes;
    }
  };

  /// Pages cost nothing until they are touched. It makes do with fewer if it must.
  explicit SharedMemory(std::size_t most_bytes);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  [[nodiscard]] int descriptor() const { return file_.number(); }
  [[nodiscard]] wire::Control& control() { return *reinterpret_cast<wire::Control*>(data_); }

  /// @return False if the host cannot have mapped it there.
  [[nodiscard]] bool attach(sim::Address start);

  /// @return Null if there is no room.
  [[nodiscard]] Piece* add(std::size_t bytes, std::string name = {});
  void release(sim::Address start);

  /// Whether any of these bytes lies in this memory, be it in a piece or not.
  [[nodiscard]] bool overlaps(sim::Address address, std::size_t bytes) const {
    return address - start_ < size_ || start_ - address < bytes;
  }
  /// The piece that holds an address, or that it has strayed from. Null outside this memory.
  [[nodiscard]] Piece* nearest(sim::Address address);
  /// Null unless one piece holds all the bytes.
  [[nodiscard]] std::uint8_t* data(sim::Address address, std::size_t bytes);

 private:
  Descriptor file_ = memory_file();
  std::uint8_t* data_ = nullptr;
  std::size_t size_;
  sim::Address start_ = 0;
  std::size_t used_;
  std::map<sim::Address, Piece> pieces_;
};

}  // namespace cdplab::execute::host
