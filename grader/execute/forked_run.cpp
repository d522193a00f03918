#include "execute/forked_run.hpp"

#include <deque>
#include <variant>

#include "analysis/launch_order_watch.hpp"
#include "base/errors.hpp"
#include "base/worker.hpp"
#include "execute/forked_run_message.hpp"
#include "explain/explain_launch_order.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute {
namespace {

/// The host's copies and functions, in other streams, reach memory that the copy does not own.
class HostWorkGuard : public sim::Observer {
 public:
  struct Reached {};

  void on_start(const sim::Task& task) override {
    const bool reaches_host = std::holds_alternative<sim::HostCall>(task.work) ||
                              std::holds_alternative<sim::Copy>(task.work);
    if (reaches_host && task.launcher.task == sim::kHostTask) throw Reached{};
  }
};

/// A fork shares the memory that the host's process has mapped too.
std::deque<Bytes> detach_mapped_memory(sim::GlobalMemory& memory) {
  std::deque<Bytes> copies;
  for (const sim::Region& listed : memory.regions()) {
    if (listed.kind != sim::RegionKind::kMapped || !listed.is_live) continue;
    sim::Region* region = memory.find(listed.start);
    region->data = copies.emplace_back(region->data, region->data + region->size).data();
  }
  return copies;
}

ForkedRun run_in_copy(sim::Machine& machine, const ForkedObservers& observers, sim::TaskId grid,
                      const sim::Schedule& schedule, std::uint64_t most_steps) {
  ForkedRun result;
  const std::deque<Bytes> mapped = detach_mapped_memory(machine.memory);
  HostWorkGuard guard;
  analysis::LaunchOrderWatch hazards(
      observers.tracker, grid, [&](const analysis::LaunchOrderHazard& hazard) {
        result.hazards[hazard.reader.site] = explain::explain(hazard, observers.log.narrator());
      });
  const std::uint64_t start = machine.clock;
  try {
    machine.run_instead(grid, schedule,
                        {&guard, &observers.tracker, &observers.recorder, &observers.races,
                         &observers.log, &hazards},
                        start + most_steps);
    result.is_complete = machine.tasks.is_complete(grid);
  } catch (const HostWorkGuard::Reached&) {
    result.is_complete = false;
  }
  result.steps = machine.clock - start;
  result.findings = observers.log.finish();
  result.results = hazards.results();
  result.values_read = hazards.values_read();
  return result;
}

}  // namespace

std::optional<ForkedRun> run_in_fork(sim::Machine& machine, const ForkedObservers& observers,
                                     sim::TaskId grid, const sim::Schedule& schedule,
                                     std::uint64_t most_steps) {
  try {
    Worker copy([&](Channel& channel) {
      channel.send(encode(run_in_copy(machine, observers, grid, schedule, most_steps)));
    });
    const std::optional<std::string> message = copy.receive();
    return message ? std::optional(decode_forked_run(*message)) : std::nullopt;
  } catch (const CannotJudge&) {
    return std::nullopt;
  }
}

}  // namespace cdplab::execute
