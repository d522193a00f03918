/// @file
/// The host code's mistakes. How grave a failed call is depends on whether the program notices.
#pragma once

#include <cstdint>
#include <vector>

#include "execute/host/refusal.hpp"
#include "model/job.hpp"

namespace cdplab::execute::host {

class HostFindings {
 public:
  /// In a lab, a mistake is an error even if the answer notices it.
  explicit HostFindings(Standard standard) : standard_(standard) {}

  /// A repeat at the same line is only counted.
  void add(Finding finding);

  /// @param noticed The program uses the call's result.
  void add_refusal(const std::string& call, const SourceLocation& where, const Refusal& refusal,
                   bool noticed, std::uint64_t thread);

  /// A thread has asked for its last error.
  void notice_refusals(std::uint64_t thread);

  [[nodiscard]] std::vector<Finding> finish();

 private:
  struct Unnoticed {
    std::uint64_t thread = 0;
    Finding finding;
    bool is_bug = true;
  };

  Standard standard_;
  std::vector<Finding> findings_;
  std::vector<Unnoticed> unnoticed_;
};

}  // namespace cdplab::execute::host
