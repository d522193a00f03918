/// @file
/// A simulated device with every check attached.
#pragma once

#include <memory>
#include <string>

#include "execute/hooks.hpp"
#include "model/job.hpp"
#include "model/run.hpp"
#include "sim/device.hpp"

namespace cdplab::execute {

class CheckedDevice {
 public:
  /// @param program,host Must outlive the device.
  CheckedDevice(const sim::Program& program, const sim::Schedule& schedule,
                const WorkLimits& work_limits, Standard standard, const Hooks& hooks = {},
                sim::HostMemory* host = nullptr);
  ~CheckedDevice();
  CheckedDevice(const CheckedDevice&) = delete;
  CheckedDevice& operator=(const CheckedDevice&) = delete;

  [[nodiscard]] sim::Device& device();

  /// Says that a block is Job::arrays[@p number], for Run::accesses and for the names in findings.
  /// @param array Must outlive the device.
  void trace(sim::Address start, std::uint32_t number, const Array& array);

  /// Runs what is still queued, and gives everything but Run::arrays. In a whole program, output
  /// that is still unflushed gets its warning, and can then be taken from the device. Call it once.
  [[nodiscard]] Run finish();

  /// A whole program's grids are tried under other schedules too, unless there is a witness. This
  /// is a sentence on the launches that the budget for that left out, or empty.
  [[nodiscard]] std::string untried() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cdplab::execute
