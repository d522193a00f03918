/// @file
/// One process's use of a GPU. Tests put a fake in its place.
#pragma once

#include <string>
#include <vector>

#include "model/job.hpp"

namespace cdplab::gpu {

struct Outcome {
  int error = 0;  ///< CUDA's code, if the program faulted or could not be launched.
  std::string error_text;
  bool leaked = false;        ///< Later jobs would find less room on the device heap.
  std::vector<Bytes> arrays;  ///< As Job::arrays, unless there was an error.
  float microseconds = 0;     ///< As Run::card_microseconds. A graph is not timed.
};

/// It cannot recover from a fault, take back leaked memory or change its limits.
class CardSession {
 public:
  virtual ~CardSession() = default;

  [[nodiscard]] virtual std::string card_name() const = 0;

  /// What the job prints goes to the standard output. The first job's limits hold for all.
  /// @throws CannotJudge if the driver fails for a reason that is not the program's.
  [[nodiscard]] virtual Outcome run(const std::string& ptx, const Job& job) = 0;
};

}  // namespace cdplab::gpu
