#include "explain/clues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace cdplab::explain {
namespace {

using sim::Problem;

/// Two variables that a block's threads all update may be two forgotten atomics. With more, the
/// threads are running code that is meant for one.
constexpr std::size_t kLeastForMissingGuard = 3;

std::string kernel_of(GridIndex grid, const Narrator& narrator) {
  return grid == kHost ? "the host" : narrator.recorder.grids()[grid].kernel;
}

std::string place(Site site, const Narrator& narrator) {
  const SourceLocation& where = narrator.location(site);
  return fmt::format("{}:{}", where.file, where.line);
}

/// The children of the last common ancestor from which two grids descend. If one is the other's
/// ancestor, its own side is kHost.
std::pair<GridIndex, GridIndex> branches_of(GridIndex one, GridIndex other,
                                            const std::vector<Grid>& grids) {
  std::pair branches(kHost, kHost);
  while (one != other) {
    // A parent precedes its children.
    const bool lifts_one = other == kHost || (one != kHost && one > other);
    GridIndex& lifted = lifts_one ? one : other;
    (lifts_one ? branches.first : branches.second) = lifted;
    lifted = grids[lifted].launcher.grid;
  }
  return branches;
}

void note_overrun(Clues& clues, const sim::Fault& fault, const Narrator& narrator) {
  const std::string thread = narrator.thread(fault.thread);
  const std::int64_t index =
      fault.offset / std::int64_t(narrator.element_bytes(*fault.region, fault.bytes));
  clues.shared.push_back(fmt::format("element {} of {}", index, narrator.memory(*fault.region)));
  // A surplus thread leaves every array. Thread 0 is never that, and may be the only one.
  const bool is_first = fault.thread.block == 0 && fault.thread.thread == 0;
  clues.shared.push_back(is_first ? fmt::format("index {} of {}", index, thread)
                                  : "indices of " + thread);
}

}  // namespace

void ClueFinder::note(Finding& finding, std::size_t /*index*/, const sim::Fault& fault,
                      const Narrator& narrator) {
  Clues& clues = finding.clues;
  const GridIndex grid = narrator.recorder.reference_to(fault.thread).grid;
  const std::string kernel = kernel_of(grid, narrator);
  const std::string line = place(fault.site, narrator);
  clues.follows.push_back("value used at " + line);
  switch (fault.problem) {
    case Problem::kOutOfBounds: note_overrun(clues, fault, narrator); break;
    case Problem::kUnsetValue:
      clues.upsets.push_back("value used at " + line);
      if (fault.region == nullptr) {
        clues.shared.push_back("handle at " + line);
      } else {
        clues.shared.push_back("unset " + narrator.memory(*fault.region));
        clues.follows.push_back("content of " + narrator.memory(*fault.region));
      }
      break;
    case Problem::kUseAfterFree:
    case Problem::kDoubleFree:
      clues.shared.push_back("free at " + place(fault.region->freed_at, narrator));
      break;
    case Problem::kForeignLocal:
    case Problem::kForeignShared:
      clues.shared.push_back(fmt::format("{} passed to {}", kind_name(finding.kind), kernel));
      clues.upsets.push_back("value used at " + line);
      break;
    case Problem::kRefusedStreamCall:
      // The call's name comes before the colon, and the reason after it.
      clues.shared.push_back("refusal" + fault.detail.substr(fault.detail.find(':') + 1));
      clues.upsets = {"handles of " + kernel, "streams of " + kernel};
      break;
    case Problem::kBadStream:
      clues.shared = {"handle at " + line, fmt::format("{} in {}", fault.detail, kernel)};
      clues.follows.push_back("handles of " + kernel);
      clues.upsets.push_back("streams of " + kernel);
      break;
    case Problem::kLaunchPoolFull:
      clues.shared = clues.upsets = {"launch pool"};
      clues.is_exhaustion = true;
      break;
    case Problem::kHeapFull:
      clues.shared = clues.upsets = {"heap"};
      clues.is_exhaustion = true;
      break;
    case Problem::kNullPointer: clues.follows.emplace_back("heap"); break;
    default: break;
  }
  if (finding.cause) {
    const SourceLocation& cause = finding.cause->where;
    clues.shared.push_back(fmt::format("cause at {}:{}", cause.file, cause.line));
  }
  if (finding.kind == Kind::kWorkLimit) {
    clues.follows.emplace_back("launch pool");
    clues.is_exhaustion = true;
  }
  if (finding.kind == Kind::kBarrierDivergence) clues.upsets.push_back("barriers of " + kernel);
}

void ClueFinder::note(Finding& finding, std::size_t index, const analysis::Race& race,
                      const Narrator& narrator) {
  Clues& clues = finding.clues;
  const std::string memory = narrator.memory(*race.region);
  finding.element = narrator.locate(*race.region, std::int64_t(race.offset), race.bytes);
  clues.upsets.push_back("content of " + memory);
  for (const Site site : {race.earlier.site, race.later.site})
    clues.shared.push_back(fmt::format("race on {} at {}", memory, place(site, narrator)));
  if (race.nature == analysis::Race::Nature::kFree)
    clues.shared.push_back("free at " + place(race.later.site, narrator));

  const analysis::Recorder& recorder = narrator.recorder;
  if (!recorder.is_grid(race.earlier.thread.task) || !recorder.is_grid(race.later.thread.task))
    return;
  const GridIndex grid = recorder.reference_to(race.earlier.thread).grid;
  const auto [one, other] =
      branches_of(grid, recorder.reference_to(race.later.thread).grid, recorder.grids());
  if (one != kHost && other != kHost) {
    const auto reads = [](const auto& side) { return side.sort == sim::Access::Sort::kRead; };
    const GridIndex reader = reads(race.earlier) ? one : reads(race.later) ? other : kHost;
    note_siblings(finding, {index, memory, "", std::min(one, other), std::max(one, other), reader},
                  narrator);
  } else if (one != other) {
    const std::string launch = place(recorder.grids()[std::min(one, other)].launch_site, narrator);
    const bool parent_reads =
        (one == kHost ? race.earlier : race.later).sort == sim::Access::Sort::kRead;
    clues.shared.push_back(fmt::format("{} beside {}", parent_reads ? "reads" : "writes", launch));
    clues.shared.push_back(fmt::format("race on {} at {}", memory, launch));
  } else if (race.earlier.thread.block == race.later.thread.block) {
    const int earlier = narrator.location(race.earlier.site).line;
    const int later = narrator.location(race.later.site).line;
    const std::string kernel = kernel_of(grid, narrator);
    block_races_.push_back(
        {index, kernel, memory, std::min(earlier, later), std::max(earlier, later)});
    clues.follows.push_back("barriers of " + kernel);
  }
}

void ClueFinder::note_siblings(Finding& finding, SiblingRace race, const Narrator& narrator) {
  const Grid& earlier = narrator.recorder.grids()[race.earlier];
  const Grid& later = narrator.recorder.grids()[race.later];
  const std::set launches = {place(earlier.launch_site, narrator),
                             place(later.launch_site, narrator)};
  // The children that many threads launch from one line are meant to overlap.
  if (launches.size() == 2 || earlier.launcher == later.launcher ||
      later.stream_kind == StreamKind::kFireAndForget) {
    race.gap = fmt::format("order of {} and {}", *launches.begin(), *launches.rbegin());
    finding.clues.shared.push_back(race.gap);
  }
  finding.clues.follows.push_back("streams of " + kernel_of(later.launcher.grid, narrator));
  sibling_races_.push_back(std::move(race));
}

void ClueFinder::link_block_races(std::vector<Finding>& findings) const {
  for (const BlockRace& race : block_races_) {
    Finding& finding = findings[race.finding];
    std::set<std::string> updated_by_all;
    for (const BlockRace& other : block_races_) {
      if (other.kernel != race.kernel) continue;
      if (other.first_line == other.last_line &&
          findings[other.finding].severity == Severity::kError) {
        updated_by_all.insert(other.memory);
      }
      // One barrier after this line would part the accesses of both.
      const int line = std::max(race.first_line, other.first_line);
      std::string barrier = fmt::format("barrier in {} after {}", race.kernel, line);
      if (line < std::min(race.last_line, other.last_line) &&
          std::ranges::count(finding.clues.shared, barrier) == 0) {
        finding.clues.shared.push_back(std::move(barrier));
      }
    }
    if (updated_by_all.size() < kLeastForMissingGuard) continue;
    finding.clues.shared.push_back("all threads of " + race.kernel);
    finding.fix = fmt::format(
        "the threads collide on {} variables and arrays, so this code seems meant for one thread. "
        "Let only one run it, as with `if (threadIdx.x == 0)`.",
        updated_by_all.size());
  }
}

void ClueFinder::blame_launch(Finding& finding, const SiblingRace& race,
                              const Narrator& narrator) const {
  const Grid& earlier = narrator.recorder.grids()[race.earlier];
  const Grid& later = narrator.recorder.grids()[race.later];
  // If copies of one kernel share one thing, an atomic or an index is as likely to be wrong.
  const bool share_more = std::ranges::any_of(sibling_races_, [&](const SiblingRace& other) {
    return other.gap == race.gap && other.memory != race.memory;
  });
  const bool have_own_parts =
      earlier.launcher != later.launcher && finding.labels.size() >= 2 &&
      !on_same_line(finding.labels[0].where, finding.labels[1].where) &&
      narrator.line(earlier.launch_site) != narrator.line(later.launch_site);
  if (race.gap.empty() || (earlier.kernel == later.kernel && !share_more && !have_own_parts))
    return;
  // Nothing can wait for a fire-and-forget launch. Otherwise the reader lacks its wait.
  const auto is_loose = [](const Grid& grid) {
    return grid.stream_kind == StreamKind::kFireAndForget;
  };
  const bool blames_earlier =
      is_loose(earlier) == is_loose(later) ? race.reader == race.earlier : is_loose(earlier);
  const Grid& blamed = blames_earlier ? earlier : later;
  const Grid& other = blames_earlier ? later : earlier;
  narrator.blame(
      finding, blamed.launch_site,
      fmt::format("{} is launched here, into a stream that is not ordered with {}", blamed.kernel,
                  blamed.kernel == other.kernel ? "the other's" : other.kernel));
}

void ClueFinder::finish(std::vector<Finding>& findings, const Narrator& narrator) const {
  link_block_races(findings);
  for (const SiblingRace& race : sibling_races_) {
    Finding& finding = findings[race.finding];
    if (finding.cause || finding.severity != Severity::kError) continue;
    if (!events.blame_event(finding, race.earlier, race.later, narrator))
      blame_launch(finding, race, narrator);
  }
}

}  // namespace cdplab::explain
