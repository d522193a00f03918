#include "execute/other_schedules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "sim/machine.hpp"

namespace cdplab::execute {
namespace {

/// Between them, any two threads go in both orders, and atomics interleave.
constexpr std::array kOtherOrders = {"children-last-reversed", "children-first-reversed",
                                     "children-first"};

/// Hangs and full pools are left out: libraries such as CUB count on blocks that start in order.
bool is_sure_mistake(const Finding& finding) {
  constexpr std::array kKinds = {Kind::kUseAfterFree, Kind::kOutOfBounds, Kind::kInvalidFree,
                                 Kind::kUninitializedRead, Kind::kAssertFailed};
  return finding.kind == Kind::kRace ||
         (finding.severity == Severity::kError && std::ranges::count(kKinds, finding.kind) != 0);
}

/// Whether the first two labels, which are a race's accesses, are on the same lines.
bool are_at_same_lines(const Finding& a, const Finding& b) {
  const auto lines_of = [](const Finding& finding) {
    std::set<std::pair<std::string, int>> lines;
    for (std::size_t i = 0; i < finding.labels.size() && i < 2; ++i)
      lines.emplace(finding.labels[i].where.file, finding.labels[i].where.line);
    return lines;
  };
  return a.kind == b.kind && lines_of(a) == lines_of(b);
}

/// An error takes the place of a warning at the same lines.
void add_once(std::vector<Finding>& findings, const Finding& finding) {
  const auto is_alike = [&](const Finding& old) { return are_at_same_lines(old, finding); };
  if (finding.severity == Severity::kError) std::erase_if(findings, is_alike);
  if (std::ranges::none_of(findings, is_alike)) findings.push_back(finding);
}

}  // namespace

void OtherSchedules::start(sim::Machine& machine) {
  constexpr std::uint64_t kShareOfLimit = 200;  // A few tenths of a second, at the usual limit.
  machine_ = &machine;
  steps_left_ = machine.work_limits.steps / kShareOfLimit;
}

/// In steps. A fork copies the tables of pages, and the forked run then copies all mapped memory.
std::uint64_t OtherSchedules::price_of_copy() const {
  constexpr std::uint64_t kFork = 10'000;
  constexpr std::size_t kMappedBytesInStep = 256;
  constexpr std::size_t kOtherBytesInStep = 4096;
  std::uint64_t price = kFork + machine_->total_memory() / kOtherBytesInStep;
  for (const sim::Region& region : machine_->memory.regions()) {
    const bool is_mapped = region.kind == sim::RegionKind::kMapped;
    if (region.is_live) price += region.size / (is_mapped ? kMappedBytesInStep : kOtherBytesInStep);
  }
  return price;
}

void OtherSchedules::on_start(const sim::Task& task) {
  const auto* launch = std::get_if<sim::KernelLaunch>(&task.work);
  if (launch == nullptr) return;
  const bool is_alone = ++running_grids_ == 1;
  if (machine_ == nullptr || task.launcher.task != sim::kHostTask || !is_alone) return;
  const bool is_one_thread = launch->grid.volume() * launch->block.volume() == 1;
  const sim::KernelInfo& kernel = machine_->code.functions[launch->kernel].kernel;
  // Threads that meet only at barriers either race under every schedule, or do the same under all.
  const bool can_differ =
      traits_.sync_reach_of(machine_->code, kernel.id) == analysis::SyncReach::kAnywhere;
  if (!can_differ || (is_one_thread && !kernel.launches_grids) || has_error(found_)) return;
  ++launches_;
  if (!too_long_.contains(kernel.id) && try_grid(task)) return;
  if (untried_++ == 0) first_untried_ = kernel.name;
}

void OtherSchedules::on_exit(const sim::Task& task) {
  if (std::holds_alternative<sim::KernelLaunch>(task.work)) --running_grids_;
}

bool OtherSchedules::try_grid(const sim::Task& task) {
  constexpr std::uint64_t kFewestStepsOfWarp = 32;
  const sim::KernelLaunch& launch = task.launch();
  const std::uint64_t share = steps_left_ / kOtherOrders.size();
  const std::uint64_t warps = (launch.block.volume() + sim::kWarpSize - 1) / sim::kWarpSize;
  if (launch.grid.volume() > share / (warps * kFewestStepsOfWarp)) return false;
  const std::uint64_t price = price_of_copy();
  std::vector<ForkedRun> complete;
  for (const char* name : kOtherOrders) {
    std::optional<ForkedRun> result;
    if (share > 2 * price)
      result =
          run_in_fork(*machine_, observers_, task.id, sim::schedule_named(name), share - price);
    steps_left_ -= std::min(steps_left_, result ? price + result->steps : 0);
    if (result) keep(*result, name);
    if (has_error(found_)) return true;
    if (!result || (!result->is_complete && result->steps > share - price)) {
      too_long_.insert(launch.kernel);
      return false;
    }
    if (result->is_complete) complete.push_back(std::move(*result));
  }
  compare(complete);
  return true;
}

void OtherSchedules::keep(const ForkedRun& run, const std::string& schedule) {
  for (Finding finding : run.findings) {
    if (!is_sure_mistake(finding)) continue;
    finding.notes.push_back(fmt::format(
        "this showed when the launch was tried again under the schedule {}, on a copy of memory",
        schedule));
    add_once(found_, finding);
  }
}

/// Results may rightly differ, as when atomics hand out slots. So they are reported only if a
/// child also read another value when two launches into one stream swapped places.
void OtherSchedules::compare(const std::vector<ForkedRun>& runs) {
  for (const ForkedRun& one : runs) {
    for (const auto& [site, finding] : one.hazards) {
      const auto differs = [&, at = site](const ForkedRun& other) {
        const auto read = other.values_read.find(at);
        return other.results != one.results &&
               (read == other.values_read.end() || read->second != one.values_read.at(at));
      };
      if (std::ranges::any_of(runs, differs)) return add_once(found_, finding);
    }
  }
}

void OtherSchedules::add_findings(std::vector<Finding>& findings) const {
  if (has_error(findings)) return;
  for (const Finding& finding : found_) add_once(findings, finding);
  std::ranges::stable_sort(findings, {}, &Finding::severity);
}

std::string OtherSchedules::untried() const {
  if (untried_ == 0) return {};
  return fmt::format(
      "the budget for trying other schedules did not reach {} of the {} launch{} that could depend "
      "on one, starting with {}; a smaller input or --work-scale lets it go further",
      untried_, launches_, launches_ == 1 ? "" : "es", first_untried_);
}

}  // namespace cdplab::execute
