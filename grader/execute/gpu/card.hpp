/// @file
/// Runs a Job on a real GPU, through the driver API.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "model/job.hpp"
#include "model/run.hpp"

namespace cdplab::gpu {

/// One GPU, for any number of answers.
class Card {
 public:
  virtual ~Card() = default;

  /// Such as `NVIDIA H100 80GB HBM3`.
  [[nodiscard]] virtual std::string name() const = 0;

  /// Device variables start afresh for each job. A fault gives Ending::kStopped and a finding,
  /// and so does a job that is still running after 20 seconds.
  /// @throws CannotJudge if the driver fails for a reason that is not the program's.
  [[nodiscard]] virtual std::vector<Run> run(const std::string& ptx, std::span<const Job> jobs) = 0;
};

/// A card, or why there is none.
struct Opened {
  std::unique_ptr<Card> card;
  std::string problem;  ///< Such as `no NVIDIA driver is installed`.
};

/// Opens the first GPU that can run the labs. With no driver installed, it answers at once.
/// The card is for use by one thread at a time.
[[nodiscard]] Opened open_card();

}  // namespace cdplab::gpu
