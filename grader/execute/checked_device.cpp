#include "execute/checked_device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "execute/other_schedules.hpp"
#include "execute/status_line.hpp"
#include "execute/witness.hpp"
#include "explain/finding_log.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute {

struct CheckedDevice::Parts {
  Parts(const sim::Program& program, const sim::Schedule& schedule, const WorkLimits& work_limits,
        Standard standard, const Hooks& hooks, sim::HostMemory* host)
      : witness(hooks.witness),
        log(recorder, standard),
        device(program, schedule, work_limits, observers_with(hooks), host) {
    device.machine().registers.count_with(hooks.count_registers);
    if (standard == Standard::kWholeProgram && witness == nullptr && hooks.finds_races)
      others.start(device.machine());
    if (witness == nullptr) return;
    witness->on_recorder(recorder);
    log.listener = std::bind_front(&Witness::on_finding, witness);
  }

  std::vector<sim::Observer*> observers_with(const Hooks& hooks) {
    std::vector<sim::Observer*> observers = {
        &others, &tracker, &recorder, &races, &log,
    };
    observers.insert(observers.end(), hooks.observers.begin(), hooks.observers.end());
    observers.push_back(witness);
    if (StatusLine::is_wanted()) observers.push_back(&status);
    if (!hooks.finds_races) std::erase(observers, &races);
    std::erase(observers, nullptr);
    return observers;
  }

  Witness* witness;
  Run run;
  analysis::OrderTracker tracker;
  analysis::Recorder recorder{tracker, run};
  explain::FindingLog log;
  analysis::RaceDetector races{tracker, [this](const analysis::Race& race) { log.add(race); }};
  OtherSchedules others{{tracker, recorder, races, log}};
  StatusLine status;
  sim::Device device;
};

CheckedDevice::CheckedDevice(const sim::Program& program, const sim::Schedule& schedule,
                             const WorkLimits& work_limits, Standard standard, const Hooks& hooks,
                             sim::HostMemory* host)
    : parts_(std::make_unique<Parts>(program, schedule, work_limits, standard, hooks, host)) {}

CheckedDevice::~CheckedDevice() = default;

sim::Device& CheckedDevice::device() { return parts_->device; }

void CheckedDevice::trace(sim::Address start, std::uint32_t number, const Array& array) {
  const sim::Region& region = *device().machine().memory.find(start);
  parts_->recorder.trace(region, number, array.trace);
  parts_->log.layouts.add(region, array);
}

std::string CheckedDevice::untried() const { return parts_->others.untried(); }

Run CheckedDevice::finish() {
  device().wait_all();
  const sim::Machine& machine = device().machine();
  Run& run = parts_->run;
  run.schedule = machine.schedule.name;
  run.ending = machine.ending;
  run.findings = parts_->log.finish();
  parts_->others.add_findings(run.findings);
  if (run.ending == Ending::kFinished && parts_->recorder.has_overflowed()) {
    run.ending = Ending::kUnsupported;
    run.findings.push_back(
        {.kind = Kind::kWorkLimit,
         .message = fmt::format("could not judge: the lab's arrays are accessed more than {} times",
                                analysis::Recorder::kMostAccesses),
         .labels = {{machine.sites.at(parts_->recorder.last_traced_site()),
                     "the count is reached here"}},
         .fix = "share the work among the threads, so that they do not each repeat it."});
  }
  run.work = machine.work;
  run.work.steps = machine.clock;
  run.work.heap_reads = parts_->recorder.heap_reads();
  run.work.array_reads = parts_->recorder.array_reads();
  run.work.leaked_blocks =
      std::uint64_t(std::ranges::count_if(machine.memory.regions(), [](const sim::Region& region) {
        return region.kind == sim::RegionKind::kHeap && region.is_live;
      }));
  run.sites = machine.sites;
  run.order = parts_->tracker.order();
  if (parts_->witness != nullptr) parts_->witness->on_end(run);
  return std::move(run);
}

}  // namespace cdplab::execute
