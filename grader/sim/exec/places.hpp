/// @file
/// Turns a device pointer into host memory, or into a fault. Every access of device code whose
/// address is computed at run time passes through here.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/exec/cursor.hpp"

namespace cdplab::sim {

/// The widest access: four elements of eight bytes.
inline constexpr unsigned kMaxAccessBytes = 32;

struct Place {
  std::uint8_t* data = nullptr;     ///< Null after a fault that the program survives.
  std::uint8_t* written = nullptr;  ///< As Region::written.
  Region* region = nullptr;         ///< Null for memory that no other thread can reach.
  OriginMap* origins = nullptr;
  std::size_t index = 0;  ///< Into `origins`.

  [[nodiscard]] Place after(std::size_t bytes) const {
    return {data + bytes, written == nullptr ? nullptr : written + bytes, region, origins,
            index + bytes};
  }
};

[[nodiscard]] inline Place start_of(Region& region) {
  return {region.data, region.written, &region, &region.origins};
}
[[nodiscard]] inline Place start_of(Frame& frame) {
  return {frame.bytes.data(), frame.written.data(), nullptr, &frame.origins};
}
[[nodiscard]] inline Place arguments_of(Task& task) {
  Bytes& written = task.arguments_written;
  return {std::get<KernelLaunch>(task.work).arguments.data(),
          written.empty() ? nullptr : written.data(), nullptr, &task.argument_origins};
}

/// What generic_address() does in a space, if that is the same for all threads of a block.
[[nodiscard]] inline std::optional<alu::Rebase> rebase_to_generic(const Block& block,
                                                                  ptx::Space space) {
  if (space == ptx::Space::kLocal || space == ptx::Space::kParam) return std::nullopt;
  if (space != ptx::Space::kShared) return alu::Rebase{};
  return alu::Rebase{.kept = low_bits(32), .set = owned_by(Window::kShared, block.serial)};
}

/// @param address Generic.
/// @param bytes A power of two, to which the address must be aligned.
[[nodiscard]] Place locate(const Cursor& cursor, const Op& op, unsigned lane, Address address,
                           unsigned bytes, bool is_write);

}  // namespace cdplab::sim
