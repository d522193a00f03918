/// @file
/// Tries the grids of a whole program under other schedules, although the program runs only once.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "analysis/kernel_traits.hpp"
#include "execute/forked_run.hpp"

namespace cdplab::execute {

/// Must be the first observer, since it makes its copies of the process as a grid starts.
class OtherSchedules : public sim::Observer {
 public:
  explicit OtherSchedules(const ForkedObservers& observers) : observers_(observers) {}

  /// Until then it tries nothing. Its budget is a small part of the machine's limit on steps.
  void start(sim::Machine& machine);

  /// Adds the mistakes that only another schedule showed, unless there are errors to mend first.
  void add_findings(std::vector<Finding>& findings) const;

  /// Says which launches the budget left out. Empty if none.
  [[nodiscard]] std::string untried() const;

  void on_start(const sim::Task& task) override;
  void on_exit(const sim::Task& task) override;

 private:
  [[nodiscard]] std::uint64_t price_of_copy() const;
  /// @return False if the budget did not reach.
  bool try_grid(const sim::Task& task);
  void keep(const ForkedRun& run, const std::string& schedule);
  void compare(const std::vector<ForkedRun>& runs);

  ForkedObservers observers_;
  sim::Machine* machine_ = nullptr;
  std::uint64_t steps_left_ = 0;
  std::uint64_t running_grids_ = 0;
  analysis::KernelTraits traits_;
  std::set<sim::KernelId> too_long_;
  std::uint64_t launches_ = 0;
  std::uint64_t untried_ = 0;
  std::string first_untried_;
  std::vector<Finding> found_;
};

}  // namespace cdplab::execute
