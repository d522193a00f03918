/// @file
/// What a lab's host code may make the simulator's process do.
#pragma once

#include <cstdint>
#include <string>

#include "model/job.hpp"

namespace cdplab::execute::host {

struct OverLimit {
  std::string what;  ///< Follows `host code`.
};

/// Each of its functions throws OverLimit.
class Allowance {
 public:
  /// Without limits, for a whole program.
  Allowance() = default;
  explicit Allowance(const WorkLimits& limits)
      : most_calls_(limits.grids),
        most_kept_(limits.memory_bytes),
        most_moved_(limits.steps * kBytesInStep) {}

  void call() {
    if (++calls_ <= most_calls_) return;
    throw OverLimit{"makes more than " + std::to_string(most_calls_) + " runtime calls"};
  }

  /// For blocks, and for a rough size of each thing that the runtime has to remember.
  void keep(std::uint64_t bytes) {
    if (bytes > most_kept_ - kept_) refuse("holds", most_kept_, "of CUDA's memory and objects");
    kept_ += bytes;
  }
  void give_back(std::uint64_t bytes) { kept_ -= bytes; }

  /// For what is copied, filled or compared. A double, since the host's numbers may overflow.
  void move(double bytes) {
    moved_ += bytes;
    if (moved_ > double(most_moved_)) refuse("copies or fills", most_moved_, "in all");
  }

 private:
  static constexpr std::uint64_t kBytesInStep = 32;

  [[noreturn]] static void refuse(const char* verb, std::uint64_t bytes, const char* rest) {
    throw OverLimit{verb + (" more than " + std::to_string(bytes >> 20)) + " MiB " + rest};
  }

  std::uint64_t most_calls_ = ~std::uint64_t{0};
  std::uint64_t most_kept_ = ~std::uint64_t{0};
  std::uint64_t most_moved_ = ~std::uint64_t{0};
  std::uint64_t calls_ = 0;
  std::uint64_t kept_ = 0;
  double moved_ = 0;
};

/// That of the session that this thread is serving.
[[nodiscard]] Allowance& allowance();

}  // namespace cdplab::execute::host
