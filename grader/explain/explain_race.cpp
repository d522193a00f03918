/// @file
/// What a race is called, and how it is mended, depends on how its two threads are related.

#include <fmt/core.h>

#include <utility>

#include "explain/explain.hpp"
#include "explain/explain_handover.hpp"

namespace cdplab::explain {
namespace {

const char* verb(const analysis::Race::Side& side) {
  if (side.sort == sim::Access::Sort::kUpdate) return "atomically updates";
  return side.sort == sim::Access::Sort::kWrite ? "writes" : "reads";
}

const char* participle(const analysis::Race::Side& side) {
  return side.sort == sim::Access::Sort::kRead ? "reading" : "writing";
}

bool writes(const analysis::Race::Side& side) { return side.sort != sim::Access::Sort::kRead; }

/// Whether one side sets a value that the other updates atomically.
bool is_reset(const analysis::Race::Side& side, const analysis::Race::Side& other) {
  return side.sort == sim::Access::Sort::kWrite && other.sort == sim::Access::Sort::kUpdate;
}

class RaceStory {
 public:
  RaceStory(const analysis::Race& race, const Narrator& narrator)
      : race_(race),
        narrator_(narrator),
        grids_(narrator.recorder.grids()),
        first_(race.later),
        second_(race.earlier),
        what_(narrator.element(*race.region, std::int64_t(race.offset), race.bytes)) {}

  Finding tell() && {
    const bool are_grids = narrator_.recorder.is_grid(first_.thread.task) &&
                           narrator_.recorder.is_grid(second_.thread.task);
    if (race_.nature != analysis::Race::Nature::kFree && are_grids &&
        child_towards(grid_of(second_), grid_of(first_)) != kHost) {
      std::swap(first_, second_);  // The parent's line is the one to change.
    } else if (first_.thread.task == second_.thread.task && is_reset(second_, first_)) {
      std::swap(first_, second_);
    }
    label_access(first_, race_.nature == analysis::Race::Nature::kFree ? "frees" : verb(first_));
    label_access(second_, verb(second_));
    if (race_.nature == analysis::Race::Nature::kFree) {
      tell_free();
    } else {
      are_grids ? tell_relation() : tell_streams(kHost, kHost);
      add_caveats();
    }
    narrator_.note_launch_path(finding_, grid_of(first_));
    narrator_.note_launch_path(finding_, grid_of(second_));
    return std::move(finding_);
  }

 private:
  [[nodiscard]] GridIndex grid_of(const analysis::Race::Side& side) const {
    return narrator_.recorder.reference_to(side.thread).grid;
  }

  /// The child of @p ancestor from which @p grid descends; kHost if it does not.
  [[nodiscard]] GridIndex child_towards(GridIndex ancestor, GridIndex grid) const {
    while (grid != kHost && grids_[grid].launcher.grid != ancestor)
      grid = grids_[grid].launcher.grid;
    return grid;
  }

  void label_access(const analysis::Race::Side& side, const char* action) {
    narrator_.label(finding_, side.site,
                    fmt::format("{} {} it here", narrator_.thread(side.thread), action),
                    grid_of(side));
  }

  void tell_relation() {
    GridIndex one = grid_of(first_);
    GridIndex other = grid_of(second_);
    if (one == other)
      return first_.thread.block == second_.thread.block ? tell_block() : tell_grid();
    if (const GridIndex child = child_towards(one, other); child != kHost)
      return tell_parent(grids_[child]);
    while (grids_[one].launcher.grid != grids_[other].launcher.grid) {
      GridIndex& deeper = grids_[one].depth > grids_[other].depth ? one : other;
      deeper = grids_[deeper].launcher.grid;
    }
    tell_streams(one, other);
  }

  void set_message(const char* who, const char* other) {
    finding_.message = fmt::format("{} {} {} while {} may be {} it", who, verb(first_), what_,
                                   other, participle(second_));
  }

  void tell_block() {
    set_message("a thread", "another thread of its block");
    finding_.why =
        "the threads of a block run in any order, and nothing between these two accesses makes one "
        "wait for the other.";
    if (race_.is_within_warp()) finding_.why += " Being in the same warp orders nothing either.";
    const char* barrier = race_.is_within_warp() ? "__syncwarp()" : "__syncthreads()";
    const bool is_one_line = narrator_.line(first_.site) == narrator_.line(second_.site);
    if (writes(first_) && writes(second_) && !is_reset(first_, second_)) {
      finding_.fix =
          "give each thread its own element, let only one thread write, or update it with an "
          "atomic such as atomicAdd().";
      if (!is_one_line)
        finding_.fix += fmt::format(" If one must come first, put {} between the two.", barrier);
    } else if (is_one_line) {
      finding_.fix = fmt::format(
          "if the threads exchange values, split the line: read into a local variable, call {0}, "
          "write, and call {0} again. If they all update one value, use an atomic such as "
          "atomicAdd().",
          barrier);
    } else {
      finding_.fix = fmt::format("put {} between the two, where every thread of the {} reaches it.",
                                 barrier, race_.is_within_warp() ? "warp" : "block");
    }
    const bool has_other_warps = grids_[grid_of(first_)].block.volume() > sim::kWarpSize;
    if (has_other_warps && finding_.fix.find("__syncwarp()") != std::string::npos) {
      finding_.fix +=
          " Only the lanes of one warp met here in this run. If other warps ever can, it takes "
          "__syncthreads().";
    }
  }

  void tell_grid() {
    set_message("a thread", "a thread of another block");
    finding_.why =
        "the blocks of a grid run in any order or at once, and __syncthreads() reaches only the "
        "threads of one block.";
    finding_.fix =
        "give each block its own elements, or use an atomic such as atomicAdd() on both sides. "
        "Work that needs the results of all blocks belongs in a later grid, such as one in "
        "cudaStreamTailLaunch.";
    using enum sim::Access::Sort;
    if (first_.sort != second_.sort && first_.sort != kRead && second_.sort != kRead) {
      finding_.fix =
          "if the write starts a total that the atomic adds to, no block can make it in time. Set "
          "the total before the launch, as with cudaMemset(). Otherwise make both sides atomic.";
    }
  }

  void tell_parent(const Grid& child) {
    const bool is_own_child = grids_[grid_of(second_)].launcher.grid == grid_of(first_);
    set_message("a parent", is_own_child ? "its child" : "a descendant");
    const ThreadRef parent = narrator_.recorder.reference_to(first_.thread);
    const std::string launch = narrator_.line(child.launch_site);
    narrator_.label(finding_, child.launch_site,
                    fmt::format("{} is launched here, by thread {} of block {}", child.kernel,
                                describe_index(child.launcher.thread, grids_[parent.grid].block),
                                describe_index(child.launcher.block, grids_[parent.grid].grid)),
                    parent.grid);
    if (first_.sort == sim::Access::Sort::kRead) {
      finding_.why =
          "a launch returns at once, and no thread of the parent can wait for the child. The child "
          "may run before this read, during it, or only after the parent has exited. A GPU may "
          "give the right answer by luck.";
      finding_.fix =
          "move the read, and what depends on it, into a kernel that runs after the child: launch "
          "it into the same stream, or into cudaStreamTailLaunch. __syncthreads() will not help: "
          "it waits for the threads of this block, not for their children.";
      return;
    }
    finding_.why =
        "a child may start as soon as it is launched. It is sure to see only the writes that are "
        "ordered before its launch";
    if (child.launcher == parent) {
      finding_.why += ", and this one comes after it. A GPU may give the right answer by luck.";
      finding_.fix = fmt::format(
          "if the child needs the value, write it before the launch on {}. If the write is meant "
          "to follow the child, move it into a later kernel. __syncthreads() will not help: it "
          "waits for the threads of this block, not for their children.",
          launch);
    } else if (child.launcher.block == parent.block) {
      finding_.why +=
          ". This write is another thread's, and no barrier lies between it and the launch. A GPU "
          "may give the right answer by luck.";
      finding_.fix = fmt::format(
          "put __syncthreads() after the write and before the launch on {}, where every thread of "
          "the block reaches it.",
          launch);
    } else {
      finding_.why +=
          ". This write comes from another block, which may not even have started by then.";
      finding_.fix =
          "launch the child into cudaStreamTailLaunch, which starts only after every block of the "
          "parent has finished.";
    }
  }

  /// @param one,other The siblings from which the two sides descend; kHost for a copy or fill.
  void tell_streams(GridIndex one, GridIndex other) {
    set_message(
        narrator_.recorder.is_grid(first_.thread.task) ? "a grid" : "a copy or fill",
        narrator_.recorder.is_grid(second_.thread.task) ? "another grid" : "a copy or fill");
    finding_.why =
        "work in different streams runs in any order or at once, unless an event orders it, and "
        "nothing queued is ordered with what its launcher does next.";
    finding_.fix =
        "put both into one stream, or order the streams with cudaEventRecord() and "
        "cudaStreamWaitEvent().";
    if (one == kHost) return;
    const Grid& a = grids_[one];
    const Grid& b = grids_[other];
    if (a.stream_kind == StreamKind::kFireAndForget ||
        b.stream_kind == StreamKind::kFireAndForget) {
      finding_.why =
          "each launch into cudaStreamFireAndForget has a stream of its own, so it is ordered with "
          "no other child, not even one from the same thread.";
      finding_.fix =
          "launch both into one stream, such as the block's implicit one, or the later one into "
          "cudaStreamTailLaunch.";
    } else if (a.stream_kind == StreamKind::kImplicit && b.stream_kind == StreamKind::kImplicit) {
      finding_.why =
          "each block has its own implicit stream, so the children of different blocks run in any "
          "order or at once.";
      finding_.fix =
          "give each child its own elements, or use atomics. Work that needs them all belongs in "
          "cudaStreamTailLaunch.";
    }
    if (narrator_.line(first_.site) == narrator_.line(second_.site)) {
      finding_.fix +=
          " If the grids only add to a shared count, an atomic such as atomicAdd() is enough.";
    }
    narrator_.label(finding_, a.launch_site, a.kernel + " is launched here", a.launcher.grid);
    if (b.launch_site != a.launch_site) {
      narrator_.label(finding_, b.launch_site, b.kernel + " is launched here", b.launcher.grid);
    }
  }

  void tell_free() {
    finding_.kind = Kind::kUseAfterFree;
    finding_.message = fmt::format("{} is freed while another thread may be {} it",
                                   narrator_.memory(*race_.region), participle(second_));
    finding_.why =
        "free() waits for nobody. The other access came first in this run, but nothing makes it do "
        "so.";
    finding_.fix =
        "free the block in a kernel that runs after its last user: the next one in the same "
        "stream, or one in cudaStreamTailLaunch.";
  }

  void add_caveats() {
    if (race_.nature == analysis::Race::Nature::kSameValue) {
      finding_.severity = Severity::kWarning;
      finding_.message =
          fmt::format("two threads write the same value to {} in no fixed order", what_);
      finding_.why =
          "the result is the same in either order, but CUDA's memory model still counts it as a "
          "race.";
      finding_.fix = "let one thread do the write, or use an atomic such as atomicExch().";
    } else if (race_.nature == analysis::Race::Nature::kCounterReset) {
      finding_.severity = Severity::kWarning;
      finding_.message =
          fmt::format("a plain write resets {}, which other threads update atomically", what_);
      finding_.why =
          "this is safe only if the writer knows that its own atomic was the last one, as it was "
          "in this run.";
      finding_.fix =
          "reset it with atomicExch(), or call __threadfence() on both sides of the atomic.";
    } else {
      explain_strength();
      advise_on_handover(finding_, race_, narrator_);
    }
  }

  void explain_strength() {
    const bool first_is_strong = first_.scope != sim::Scope::kNone;
    const bool second_is_strong = second_.scope != sim::Scope::kNone;
    if (first_.is_volatile_data || second_.is_volatile_data) {
      finding_.why +=
          " volatile makes each access reach memory, but it neither orders threads nor joins a "
          "read and a write into one step.";
    } else if (first_is_strong && second_is_strong) {
      finding_.why =
          "atomics are atomic towards each other only if they have the same size and each one's "
          "scope includes the other's thread. The _block forms reach one block only.";
      finding_.fix = "use the plain forms, such as atomicAdd(), with one type.";
    } else if (first_is_strong || second_is_strong) {
      finding_.notes.emplace_back(
          "only one of the two accesses is atomic or volatile; that protects neither");
    }
  }

  const analysis::Race& race_;
  const Narrator& narrator_;
  const std::vector<Grid>& grids_;
  analysis::Race::Side first_;
  analysis::Race::Side second_;
  std::string what_;
  Finding finding_{.kind = Kind::kRace};
};

}  // namespace

Finding explain(const analysis::Race& race, const Narrator& narrator) {
  return RaceStory(race, narrator).tell();
}

}  // namespace cdplab::explain
