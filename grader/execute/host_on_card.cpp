#include "execute/host_on_card.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/errors.hpp"
#include "compile/text.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute {
namespace {

// None of these is a std::exception, which the runtime would take for its own failure.
struct CannotCopy {};
struct CardStopped {
  Run run;
};
struct CardFailed {
  std::string why;
};

class CardRelay final : public sim::Observer {
 public:
  CardRelay(const std::string& ptx, gpu::Card& card) : ptx_(ptx), card_(card) {}

  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }

  void on_start(const sim::Task& task) override {
    if (task.launcher.task != sim::kHostTask) return;
    for (auto& [other, launch] : running_) launch.had_company = true;
    if (!std::holds_alternative<sim::KernelLaunch>(task.work)) return;
    Launch launch = copy_of(task.launch());
    try {
      launch.on_card = std::move(card_.run(ptx_, std::span(&launch.job, 1)).front());
    } catch (const CannotJudge& problem) {
      throw CardFailed{problem.what()};
    }
    if (launch.on_card.ending != Ending::kFinished) throw CardStopped{std::move(launch.on_card)};
    output.insert(output.end(), launch.on_card.output.begin(), launch.on_card.output.end());
    launch.had_company = !running_.empty();
    running_[task.id] = std::move(launch);
  }

  void on_complete(const sim::Task& task) override {
    const auto entry = running_.extract(task.id);
    if (!entry) return;
    const Launch& launch = entry.mapped();
    for (std::size_t index = 0; index < launch.regions.size(); ++index) {
      const sim::Region& region = *launch.regions[index];
      const Bytes& before = launch.job.arrays[index].bytes;
      const Bytes& after = launch.on_card.arrays.at(index).bytes;
      // What the card left alone may have been written by work in another stream.
      for (std::size_t at = 0; region.is_live && at < after.size(); ++at) {
        if (!launch.had_company || after[at] != before[at]) region.data[at] = after[at];
      }
    }
  }

  std::vector<Printed> output;

 private:
  struct Launch {
    Job job;
    std::vector<const sim::Region*> regions;  // As Job::arrays.
    Run on_card;
    bool had_company = false;
  };

  [[nodiscard]] const sim::Region* pointee(const std::uint8_t* bytes) const {
    sim::Address word = 0;
    std::memcpy(&word, bytes, sizeof word);
    const sim::Region* region = machine_->memory.find(word);
    return region != nullptr && region->is_live && region->holds(word, 0) ? region : nullptr;
  }

  void refuse_pointers(std::span<const std::uint8_t> bytes) const {
    for (std::size_t at = 0; at + sizeof(sim::Address) <= bytes.size();
         at += sizeof(sim::Address)) {
      if (pointee(&bytes[at]) != nullptr) throw CannotCopy{};
    }
  }

  // By which the driver finds a variable. Empty if it cannot.
  [[nodiscard]] std::string visible_name(std::uint32_t variable) const {
    for (const auto& [name, symbol] : machine_->code.symbols.front()) {
      if (symbol.sort != sim::Symbol::Sort::kGlobal || symbol.index != variable) continue;
      const auto declares = [&, &word = name](std::string_view line) {
        return line.starts_with(".visible ") &&
               std::ranges::any_of(std::string_view("[; "), [&](char end) {
                 return compile::contains(line, " " + word + end);
               });
      };
      if (std::ranges::any_of(compile::split_lines(ptx_), declares)) return name;
    }
    return {};
  }

  void add_memory(Launch& launch) const {
    for (const sim::Region& region : machine_->memory.regions()) {
      if (!region.is_live) continue;
      if (region.kind == sim::RegionKind::kHeap) throw CannotCopy{};
      Array array{.bytes = Bytes(region.data, region.data + region.size)};
      if (region.id < machine_->code.globals.size()) {
        const sim::GlobalVariable& variable = machine_->code.globals[region.id];
        if (!variable.pointers.empty()) continue;
        array.name = visible_name(region.id);
        array.is_constant = true;
        if (array.name.empty()) {
          Bytes initial = variable.initial;
          initial.resize(region.size);
          if (initial != array.bytes) throw CannotCopy{};
          continue;
        }
      }
      refuse_pointers(array.bytes);
      launch.job.arrays.push_back(std::move(array));
      launch.regions.push_back(&region);
    }
  }

  [[nodiscard]] Launch copy_of(const sim::KernelLaunch& work) const {
    if (work.cooperative || work.shared_bytes > sim::kDefaultSharedLimit) throw CannotCopy{};
    const sim::Function& kernel = machine_->code.functions[work.kernel];
    Launch launch{.job = {.kernel = kernel.symbol,
                          .grid = work.grid,
                          .block = work.block,
                          .shared_bytes = work.shared_bytes,
                          .limits = machine_->limits}};
    add_memory(launch);
    for (const auto& [offset, size] : kernel.kernel.parameters) {
      const std::span value(&work.arguments[offset], size);
      const sim::Region* region = size == sizeof(sim::Address) ? pointee(value.data()) : nullptr;
      if (region == nullptr) {
        refuse_pointers(value);
        launch.job.arguments.emplace_back(Bytes(value.begin(), value.end()));
        continue;
      }
      const auto array = std::ranges::find(launch.regions, region);
      if (array == launch.regions.end()) throw CannotCopy{};
      sim::Address address = 0;
      std::memcpy(&address, value.data(), size);
      launch.job.arguments.emplace_back(
          ArrayArgument{std::size_t(array - launch.regions.begin()), address - region->start});
    }
    return launch;
  }

  const std::string& ptx_;
  gpu::Card& card_;
  const sim::Machine* machine_ = nullptr;
  std::map<sim::TaskId, Launch> running_;
};

}  // namespace

std::optional<Run> run_on_card(const compile::HostProgram& host, const sim::Program& program,
                               const Job& job, Confinement confinement, gpu::Card& card) {
  CardRelay relay(host.optimized_ptx, card);
  try {
    Run run = simulate(host, program, job, sim::schedule_named("children-last"), confinement,
                       {.observers = {&relay}, .finds_races = false});
    return Run{.ending = run.ending,
               .arrays = std::move(run.arrays),
               .output = std::move(relay.output),
               .findings = run.ending == Ending::kFinished ? std::vector<Finding>() : run.findings};
  } catch (const CannotCopy&) {
    return std::nullopt;
  } catch (CardStopped& stopped) {
    return std::move(stopped.run);
  } catch (const CardFailed& failure) {
    throw CannotJudge(failure.why);
  }
}

}  // namespace cdplab::execute
