#include "explain/explain_speed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/words.hpp"

namespace cdplab::explain {
namespace {

struct Remedy {
  const char* why;
  const char* fix;
};

constexpr Remedy kCoalesce = {
    "global memory moves in sectors of 32 bytes. When the lanes of a warp use addresses that lie "
    "apart, each sector is moved for the sake of a few of its bytes.",
    "let neighbouring threads use neighbouring elements, so that threadIdx.x goes with the index "
    "that runs fastest. If the data must be read one way and written another, turn it round in "
    "shared memory."};
constexpr Remedy kPad = {
    "shared memory has 32 banks, which take 4-byte words in turn, and a bank serves one word at a "
    "time. Lanes that want different words of one bank wait for each other.",
    "make the stride between lanes odd, as by giving each row of a tile one more element, or let "
    "neighbouring threads use neighbouring words."};
constexpr Remedy kCombine = {
    "atomics on one address take turns, and so do those on addresses close together, however many "
    "threads the card could run at once.",
    "combine values first: in each thread, then in the warp with shuffles or in the block's shared "
    "memory. Then let one thread make the atomic. Fewer blocks that each do more make fewer "
    "still."};
constexpr Remedy kSort = {
    "a warp issues each instruction for all its lanes. Those that have left a loop, or taken the "
    "other side of a branch, sit idle.",
    "arrange the work so that the threads of a warp get pieces of about the same size, as by "
    "sorting the items, or listing first those that take longest."};
constexpr Remedy kShare = {
    "a grid lasts as long as its slowest warp, and one GPU thread is far slower than one of the "
    "host. The rest of the card waits.",
    "share the long piece of work among the threads of a warp, a block or a child grid."};
constexpr Remedy kSpread = {
    "a card hides the wait for memory by running other warps meanwhile, and a block runs on only "
    "one of its multiprocessors. It needs hundreds of blocks to be busy.",
    "if the steps do not need each other's results, launch more blocks and give each thread less "
    "to do."};
constexpr Remedy kUnorder = {
    "a grid in a stream starts only when the one before it is complete, with all its children. The "
    "threads of a block share one implicit stream, and a grid has one tail stream.",
    "if the children need no order, launch them into cudaStreamFireAndForget. Better still, launch "
    "one grid with a block for each piece."};
constexpr Remedy kLaunchLess = {
    "a launch takes microseconds whatever its grid does, and in that time a card could have done "
    "millions of additions.",
    "launch fewer grids that each do more: do small pieces in the thread that finds them, and "
    "replace a chain of small grids with a loop in one."};
constexpr Remedy kReuse = {
    "each request goes through the cache, even for data that the block has fetched before.",
    "fetch each value once for a whole block, keep it in shared memory or a register, and use it "
    "from there."};
constexpr Remedy kDoLess = {"", "look for work that is done more often than it needs to be."};

double ratio(std::uint64_t count, std::uint64_t of) {
  return of == 0 ? 0 : double(count) / double(of);
}

/// `4`, `4.5`
std::string short_number(double value) {
  return fmt::format("{:.3g}", std::round(value * 10) / 10);
}

std::string sectors_text(const Counters& line, bool of_stores) {
  const std::uint64_t requests = of_stores ? line.global_store_requests : line.global_load_requests;
  return fmt::format(
      "{} sectors a {} where {} would do",
      short_number(
          ratio(of_stores ? line.global_store_sectors : line.global_load_sectors, requests)),
      of_stores ? "store" : "load",
      short_number(ratio(
          of_stores ? line.global_store_ideal_sectors : line.global_load_ideal_sectors, requests)));
}

bool stores_waste_more(const Counters& line) {
  return line.global_store_sectors - line.global_store_ideal_sectors >
         line.global_load_sectors - line.global_load_ideal_sectors;
}

std::string wavefronts_text(const Counters& line) {
  return fmt::format("{} wavefronts a request where {} would do",
                     short_number(ratio(line.shared_wavefronts, line.shared_requests)),
                     short_number(ratio(line.shared_wavefronts - line.shared_excess_wavefronts,
                                        line.shared_requests)));
}

std::string lanes_text(const Counters& line) {
  return fmt::format("{} of 32 lanes active",
                     short_number(ratio(line.thread_instructions, line.warp_instructions)));
}

std::string atomics_text(const Counters& line) {
  std::string all = count_of(line.global_atomics, "atomic");
  if (line.busiest_address_atomics < 2) return all;
  return fmt::format("{}, {} of them on one address in one grid", all,
                     line.busiest_address_atomics);
}

std::string line_name(const LineProfile& line) {
  return line.where.line > 0 ? fmt::format("line {}", line.where.line) : "a library's code";
}

Finding slow_at(const LineProfile& line, std::string message, std::string label, Remedy remedy) {
  Finding finding{.kind = Kind::kSlow,
                  .severity = Severity::kWarning,
                  .message = std::move(message),
                  .why = remedy.why,
                  .fix = remedy.fix};
  if (line.where.line > 0) finding.labels = {{line.where, std::move(label)}};
  return finding;
}

Finding explain_atomics(const LineProfile& line) {
  const Counters& counted = line.counters;
  if (counted.global_atomics > 0) {
    return slow_at(line, fmt::format("the atomics of {} wait for their turn", line_name(line)),
                   atomics_text(counted), kCombine);
  }
  if (counted.shared_atomics > 0) {
    return slow_at(line, fmt::format("the atomics of {} wait for their turn", line_name(line)),
                   wavefronts_text(counted), kCombine);
  }
  return slow_at(line, fmt::format("the threads at {} queue for the heap", line_name(line)),
                 "each call waits for the others",
                 {"all threads share one heap, which serves a few calls in a microsecond.",
                  "allocate once, on the host or for a whole block, and give each thread a part."});
}

Finding explain_launches(const Saving& saving, const Profile& profile) {
  const LineProfile& line = profile.lines[saving.line];
  const GridWork& grid = profile.grids[profile.tasks[saving.task].grid];
  const std::string& kernel = profile.kernels[grid.kernel].name;
  if (saving.sort == Saving::Sort::kSerialStream) {
    return slow_at(
        line,
        fmt::format("these {} children run one after another; the critical path is {}",
                    line.counters.device_launches, describe_time(profile.estimate.microseconds)),
        fmt::format("each grid of {} waits for the one before it in its stream", kernel), kUnorder);
  }
  std::uint64_t launches = 0;
  double work = 0;
  for (const TaskProfile& task : profile.tasks) {
    if (task.sort != TaskProfile::Sort::kGrid || task.line != saving.line) continue;
    const Needs& needs = profile.grids[task.grid].alone;
    work += needs[needs.largest()];
    ++launches;
  }
  return slow_at(
      line,
      fmt::format("{} of {} {} {} to the critical path",
                  launches == 1 ? "the launch" : fmt::format("{} launches", launches), kernel,
                  launches == 1 ? "adds" : "add", describe_time(saving.microseconds)),
      fmt::format("such a grid works for {} on average", describe_time(work / double(launches))),
      kLaunchLess);
}

Finding explain_cause(const Saving& saving, const Profile& profile) {
  const LineProfile& line = profile.lines[saving.line];
  const Counters& counted = line.counters;
  const GridWork& grid = profile.grids[profile.tasks[saving.task].grid];
  const std::string& kernel = profile.kernels[grid.kernel].name;
  const auto takes = [&](const std::string& what) { return line_name(line) + " takes " + what; };
  switch (saving.sort) {
    case Saving::Sort::kCoalesce:
      return slow_at(line, takes(sectors_text(counted, stores_waste_more(counted))),
                     "the lanes of a warp use addresses that lie apart", kCoalesce);
    case Saving::Sort::kBankConflicts:
      return slow_at(line, takes(wavefronts_text(counted)),
                     "the lanes of a warp meet in the same banks", kPad);
    case Saving::Sort::kAtomics: return explain_atomics(line);
    case Saving::Sort::kDivergence:
      return slow_at(line, fmt::format("{} runs with {}", line_name(line), lanes_text(counted)),
                     "the other lanes wait here", kSort);
    case Saving::Sort::kLongThread:
      return slow_at(line,
                     fmt::format("one {} of {} runs for {} while most of the card is idle",
                                 grid.block.volume() == 1 ? "thread" : "warp", kernel,
                                 describe_time(grid.longest_warp)),
                     "most of its time is spent here", kShare);
    case Saving::Sort::kFewBlocks:
      return slow_at(line,
                     fmt::format("{} has only {} of {}, where the card holds {} at once", kernel,
                                 count_of(grid.grid.volume(), "block"),
                                 count_of(grid.block.volume(), "thread"), grid.resident_blocks),
                     "most of their time is spent here", kSpread);
    default: return explain_launches(saving, profile);
  }
}

/// How a lab's limit on a counter is worded, and which line is to blame for it.
struct Excess {
  std::uint64_t Counters::*counter;
  const char* phrase;  ///< Takes the count.
  Remedy remedy;
  std::uint64_t Counters::*unavoidable = nullptr;
};

constexpr auto kExcesses = std::to_array<Excess>({
    {&Counters::global_load_requests, "warps make {} requests to load global memory", kReuse},
    {&Counters::global_loads, "threads make {} loads from global memory", kReuse},
    {&Counters::global_load_sectors, "loads take {} sectors of global memory", kCoalesce,
     &Counters::global_load_ideal_sectors},
    {&Counters::global_store_sectors, "stores take {} sectors of global memory", kCoalesce,
     &Counters::global_store_ideal_sectors},
    {&Counters::shared_excess_wavefronts, "bank conflicts cost {} further wavefronts", kPad},
    {&Counters::global_atomics, "threads make {} atomics on global memory", kCombine},
    {&Counters::shared_atomics, "threads make {} atomics on shared memory", kCombine},
    {&Counters::busiest_address_atomics, "a grid makes {} atomics on one address", kCombine},
    {&Counters::busiest_thread_loads, "one thread makes {} loads from global memory", kSpread},
    {&Counters::busiest_warp_instructions, "one warp runs {} instructions", kShare},
    {&Counters::serial_launches, "{} launches have to run one after another", kUnorder},
    {&Counters::device_launches, "device code launches {} grids", kLaunchLess},
});

/// The optimiser computes with unset values on purpose, and drops the results.
bool is_sure_error(const Finding& finding) {
  return finding.severity == Severity::kError && finding.kind != Kind::kUninitializedRead;
}

}  // namespace

void add_findings(Profile& profile, const Run& run) {
  for (const Finding& finding : run.findings) {
    if (run.ending != Ending::kFinished && is_sure_error(finding))
      profile.findings.push_back(finding);
  }
  for (const Saving& saving : profile.savings) {
    profile.findings.push_back(explain_cause(saving, profile));
    profile.findings.back().notes.push_back(fmt::format(
        "this could save up to {} of the estimated {}", describe_time(saving.microseconds),
        describe_time(profile.estimate.microseconds)));
  }
}

std::vector<std::string> estimate_caveats(const Run& run, const std::string& command) {
  if (run.work.refused_launches > 0) {
    return {fmt::format("The runtime refused to launch {}, whose work is missing. See `{}`.",
                        count_of(run.work.refused_launches, "grid"), command)};
  }
  const auto error = std::ranges::find_if(run.findings, is_sure_error);
  if (error == run.findings.end()) return {};
  return {
      fmt::format("This run has the error {}, so it may not do the work that you mean. See `{}`.",
                  kind_name(error->kind), command)};
}

Finding explain_excess(const CounterField& counter, double allowed, const std::string& limit,
                       const Profile& profile) {
  const auto* known = std::ranges::find(kExcesses, counter.member, &Excess::counter);
  const std::uint64_t count = profile.counters.*counter.member;
  const std::string what = known != kExcesses.end()
                               ? fmt::format(fmt::runtime(known->phrase), count)
                               : fmt::format("{} is {}", counter.name, count);
  const Excess excess = known != kExcesses.end() ? *known : Excess{counter.member, "", kDoLess};
  const LineProfile& line = *std::ranges::max_element(profile.lines, {}, [&](const auto& each) {
    const Counters& counted = each.counters;
    return counted.*counter.member - (excess.unavoidable ? counted.*excess.unavoidable : 0);
  });

  std::string label = fmt::format("{} of them come from here", line.counters.*counter.member);
  if (line.counters.*counter.member == count) label = "all of them come from here";
  if (counter.is_peak) label = "most of them come from here";
  if (excess.unavoidable != nullptr) {
    label = sectors_text(line.counters, counter.member == &Counters::global_store_sectors);
  } else if (counter.member == &Counters::shared_excess_wavefronts) {
    label = wavefronts_text(line.counters);
  }
  Finding finding =
      slow_at(line,
              fmt::format("{}, and this lab allows {:.0f}{}", what, std::floor(allowed),
                          limit.empty() ? "" : " (" + limit + ")"),
              label, excess.remedy);
  finding.severity = Severity::kError;
  return finding;
}

std::string remark_on(const Counters& line) {
  const bool of_stores = stores_waste_more(line);
  const double waste = of_stores ? ratio(line.global_store_sectors, line.global_store_ideal_sectors)
                                 : ratio(line.global_load_sectors, line.global_load_ideal_sectors);
  if (line.device_launches > 0) return "launches " + count_of(line.device_launches, "grid");
  if (line.global_atomics > 0) return atomics_text(line);
  if (waste >= 2) return sectors_text(line, of_stores);
  if (line.shared_excess_wavefronts >= std::max<std::uint64_t>(1, line.shared_requests)) {
    return wavefronts_text(line);
  }
  const double lanes = ratio(line.thread_instructions, line.warp_instructions);
  return lanes > 0 && lanes <= 16 ? lanes_text(line) : "";
}

}  // namespace cdplab::explain
