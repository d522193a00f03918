/// @file
/// Tells somebody who waits at a terminal which kernel is running, and how far it is.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>

#include "sim/observer.hpp"

namespace cdplab::execute {

/// From now on, all runs of this process keep one line of @p terminal up to date once it has waited
/// for @p patience. The line is gone whenever no run is at work. Null ends that.
void show_status_on(std::FILE* terminal,
                    std::chrono::milliseconds patience = std::chrono::seconds(1));

class StatusLine final : public sim::Observer {
 public:
  [[nodiscard]] static bool is_wanted();

  ~StatusLine() override { erase(); }
  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }
  void on_block_start(const sim::Block& block) override;
  void on_block_end(const sim::Block& block) override;
  void on_tick() override;
  void on_pause() override { erase(); }

 private:
  [[nodiscard]] std::string text() const;
  void erase() const;

  const sim::Machine* machine_ = nullptr;
  sim::TaskId grid_ = sim::kHostTask;  ///< The host's latest.
  sim::KernelId kernel_ = 0;
  std::uint64_t blocks_ = 0;
  std::uint64_t blocks_done_ = 0;
  std::uint64_t began_at_ = 0;
  std::uint64_t earlier_device_tasks_ = 0;
};

}  // namespace cdplab::execute
