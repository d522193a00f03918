/// @file
/// Listens to the probes of a run, and makes its Profile.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "analysis/profile/grid_tally.hpp"
#include "analysis/profile/probed_program.hpp"
#include "analysis/profile/request_cost.hpp"
#include "analysis/profile/task_log.hpp"
#include "model/profile.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {

class Profiler : public sim::Observer {
 public:
  /// @param probed Must outlive it, and be what the device runs.
  explicit Profiler(const ProbedProgram& probed);

  void on_attach(const sim::Machine& machine) override;
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_exit(const sim::Task& task) override;
  void on_host_wait(sim::TaskId task) override { log_.note_host_wait(task); }
  void on_idle() override { log_.note_host_wait_for_all(); }
  void on_block_start(const sim::Block& block) override;
  void on_block_end(const sim::Block& block) override;
  void on_probe(const sim::Probe& probe) override;
  void on_barrier(const sim::Block& block) override;

  /// All but Profile::findings. Call it once, when the run has ended.
  [[nodiscard]] Profile finish(Ending ending);

 private:
  /// The line that a warp has most to do with, if one has a majority.
  struct Majority {
    std::uint32_t line = 0;
    std::uint64_t lead = 0;

    void vote(std::uint32_t for_line);
  };

  /// Times are in cycles since its block started, as if nothing else ran.
  struct WarpState {
    double clock = 0;
    double block_opened = 0;             ///< When it entered the basic block that it is in.
    double launch_calls = 0;             ///< Not in `clock`.
    double at_barriers = 0;              ///< What of `clock` it has waited for other warps.
    std::array<double, 2> last_store{};  ///< To shared memory, and to any other.
    std::uint32_t trips = 0;
    std::uint64_t instructions = 0;
    std::uint64_t loads_of_all = 0;
    std::array<std::uint64_t, sim::kWarpSize> further_loads{};
    Majority loading;
    Majority working;
    std::array<double, kTrackedPlaces> ready{};
  };

  struct BlockState {
    std::uint32_t grid = 0;
    std::uint32_t kernel = 0;
    std::uint32_t multiprocessor = 0;
    std::uint32_t launches = 0;
    GridTally* grid_tally = nullptr;
    BlockTally tally;
    std::vector<WarpState> warps;
  };

  [[nodiscard]] std::uint32_t kernel_index(sim::KernelId kernel);
  [[nodiscard]] std::uint32_t line_at(std::uint32_t kernel, Place place, Site site);
  [[nodiscard]] Place place_of(Site site);
  void access_memory(const sim::Probe& probe, const Stretch& stretch, BlockState& block,
                     WarpState& warp);
  void call_runtime(const sim::Probe& probe, const Stretch& stretch, BlockState& block,
                    WarpState& warp);
  void sum_up();

  const ProbedProgram& probed_;
  const CardCosts& card_;
  const sim::Machine* machine_ = nullptr;
  Profile profile_;
  TaskLog log_{profile_.tasks};
  MemorySystem memory_{card_};
  std::vector<SourceLocation> places_;  ///< The program's, then those of the host's launches.
  std::unordered_map<Site, Place> places_of_sites_;
  std::map<sim::KernelId, std::uint32_t> kernels_;
  std::vector<std::vector<std::uint32_t>> lines_;  ///< By kernel and place; kNoTask if none yet.
  std::unordered_map<sim::TaskId, GridTally> running_;
  std::vector<BlockState> blocks_;  ///< By sim::Block::slot.
};

}  // namespace cdplab::analysis
