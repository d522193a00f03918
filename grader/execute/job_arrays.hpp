/// @file
/// Puts a Job's arrays on the simulated device, and takes them off again.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "execute/checked_device.hpp"

namespace cdplab::execute {

/// Finishes the device if the program lacks one of the job's `__constant__` variables.
/// @return The run that says so.
[[nodiscard]] std::optional<Run> refuse_misplaced_constant(const Job& job, CheckedDevice& checked);

/// @param number Its place in Job::arrays.
/// @param from The host address of its bytes.
/// @throws CannotJudge if there is no room.
[[nodiscard]] sim::Address upload(CheckedDevice& checked, sim::StreamId stream, const Array& array,
                                  std::uint32_t number, sim::Address from);

/// @param written As sim::Region::written.
[[nodiscard]] ArrayResult download(const Array& array, std::span<const std::uint8_t> data,
                                   const std::uint8_t* written);
[[nodiscard]] ArrayResult download(const Array& array, const sim::Region& region);

}  // namespace cdplab::execute
