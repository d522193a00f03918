#include "explain/finding_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>
#include <utility>

#include "explain/explain.hpp"
#include "sim/machine.hpp"

namespace cdplab::explain {
namespace {

/// A value that was never set is often the effect of another mistake.
int rank(const Finding& finding) {
  if (finding.severity == Severity::kWarning) return 2;
  return finding.kind == Kind::kUninitializedRead ? 1 : 0;
}

/// The topics of faults are their problems, from 0 up.
int topic_of(analysis::Race::Nature nature) { return -1 - int(nature); }

const analysis::Race* race_in(const analysis::Race& race) { return &race; }
const analysis::Race* race_in(const sim::Fault& /*fault*/) { return nullptr; }

sim::TaskId actor_of(const analysis::Race& race) { return race.later.thread.task; }
sim::TaskId actor_of(const sim::Fault& fault) { return fault.thread.task; }

}  // namespace

Narrator FindingLog::narrator() const { return {recorder_, machine_->sites, &layouts}; }

Site FindingLog::first_site_on_line(Site site) {
  const std::vector<SourceLocation>& sites = machine_->sites;
  for (auto next = Site(first_sites_.size()); next <= site; ++next) {
    first_sites_.push_back(
        first_sites_by_line_.try_emplace({sites[next].line, sites[next].file}, next).first->second);
  }
  return first_sites_[site];
}

template <class Subject>
std::size_t FindingLog::count_or_explain(int topic, Site site, Site other, const Subject& subject) {
  site = first_site_on_line(site);
  other = first_site_on_line(other);
  const Key key{topic, std::max(site, other), std::min(site, other)};
  const auto count_repeat = [&](std::size_t index) {
    ++findings_[index].repeats;
    return index;
  };
  if (const auto known = known_.find(key); known != known_.end())
    return count_repeat(known->second);
  std::vector<std::size_t>& alike = by_topic_[topic];
  if (alike.size() == kMostAlike) return count_repeat(alike.back());
  alike.push_back(known_[key] = findings_.size());
  if (subject.region != nullptr) layouts.learn(*subject.region, actor_of(subject), *machine_);
  findings_.push_back(explain(subject, narrator()));
  if constexpr (std::is_same_v<Subject, sim::Fault>)
    diagnose(findings_.back(), {subject, *machine_, narrator(), fillings_});
  clues_.note(findings_.back(), alike.back(), subject, narrator());
  if (listener) listener(findings_.back(), race_in(subject));
  return alike.back();
}

std::size_t FindingLog::bytes_kept() const {
  constexpr std::size_t kBytesOfSetEntry = 64;
  return unread_errors_.size() * kBytesOfSetEntry;
}

void FindingLog::add(const analysis::Race& race) {
  const std::size_t index =
      count_or_explain(topic_of(race.nature), race.later.site, race.earlier.site, race);
  Finding& finding = findings_[index];
  if (finding.repeats == 0 && race.is_within_warp()) within_warps_.insert(index);
  // __syncwarp() would mend only a part of it.
  if (!race.is_within_warp() && within_warps_.erase(index) != 0) {
    Finding wider = explain(race, narrator());
    wider.repeats = finding.repeats;
    finding = std::move(wider);
    clues_.note(finding, index, race, narrator());
  }
  // NVIDIA's own samples hand data over so.
  if (race.nature == analysis::Race::Nature::kUnacquired && standard_ == Standard::kWholeProgram)
    finding.severity = Severity::kWarning;
}

void FindingLog::on_fault(const sim::Fault& fault) {
  // One value that was never set may be used on many lines; it is one mistake.
  const bool is_of_load = fault.problem == sim::Problem::kUnsetValue && fault.other_site != 0;
  const std::size_t index =
      count_or_explain(int(fault.problem), is_of_load ? 0 : fault.site, fault.other_site, fault);
  Finding& finding = findings_[index];
  const bool is_whole_program = standard_ == Standard::kWholeProgram;
  if (finding.kind == Kind::kHeapExhausted && is_whole_program)
    finding.severity = Severity::kWarning;
  if (fault.problem == sim::Problem::kLaunchPoolFull && finding.repeats == 0 &&
      machine_->schedule.children != sim::Schedule::Children::kFirst) {
    finding.notes.emplace_back(
        "this schedule lets children start late. A kinder one, such as children-first, or a GPU "
        "may free "
        "slots in time, but CUDA does not promise it");
  }
  const bool is_pardonable = fault.problem == sim::Problem::kRefusedCall ||
                             fault.problem == sim::Problem::kRefusedStreamCall ||
                             (finding.kind == Kind::kLaunchFailed && is_whole_program);
  if (!is_pardonable) return;
  pardonable_.insert(index);
  if (!fault.result_is_read) unread_errors_.emplace(fault.thread, index);
}

void FindingLog::on_transfer(const sim::Transfer& transfer) {
  if (!transfer.is_write || transfer.offset != 0) return;
  fillings_[transfer.region->id] = {transfer.task->site, transfer.bytes,
                                    std::holds_alternative<sim::Copy>(transfer.task->work)};
}

void FindingLog::on_error_read(sim::ThreadId thread) {
  auto entry = unread_errors_.lower_bound({thread, 0});
  while (entry != unread_errors_.end() && entry->first == thread)
    entry = unread_errors_.erase(entry);
}

void FindingLog::judge_refusals() {
  for (const auto& [thread, index] : unread_errors_) pardonable_.erase(index);
  for (const std::size_t index : pardonable_) {
    findings_[index].severity = Severity::kWarning;
    findings_[index].notes.emplace_back(
        "the program reads this error itself, so it is only a warning");
  }
}

void FindingLog::add_leaks() {
  std::map<Site, std::pair<std::size_t, std::size_t>> leaks;
  for (const sim::Region& region : machine_->memory.regions()) {
    if (region.kind != sim::RegionKind::kHeap || !region.is_live) continue;
    const Site site = first_site_on_line(region.allocated_at);
    if (leaks.size() == kMostAlike && !leaks.contains(site)) continue;
    auto& [blocks, bytes] = leaks[site];
    ++blocks;
    bytes += region.size;
  }
  for (const auto& [site, leak] : leaks) {
    Finding& finding = findings_.emplace_back(Finding{
        .kind = Kind::kHeapLeak,
        .severity = Severity::kWarning,
        .message = fmt::format("{} of the device heap ({} bytes) {} never freed",
                               leak.first == 1 ? "a block" : fmt::format("{} blocks", leak.first),
                               leak.second, leak.first == 1 ? "is" : "are"),
        .why =
            "a heap block outlives its kernel, so each run leaves less of the heap for the next.",
        .fix =
            "free it after its last use, in a kernel in cudaStreamTailLaunch if children use it."});
    narrator().label(finding, site, "allocated here");
  }
}

void FindingLog::add_unflushed_output() {
  const Printed* printed = recorder_.first_unflushed();
  if (printed == nullptr) return;
  Finding& finding = findings_.emplace_back(Finding{
      .kind = Kind::kPrintfUnflushed,
      .severity = Severity::kWarning,
      .message = "the program ends before the device's output is flushed",
      .why = "device printf writes to a buffer that the host empties only when it synchronises, "
             "copies or "
             "launches, not when it exits. The lines are shown here, but a GPU may lose them.",
      .fix = "call cudaDeviceSynchronize() on the host before main() returns."});
  narrator().label(finding, printed->site, "this may never appear", printed->thread.grid);
}

/// Threads that lose an update write the same value too, and that is not harmless.
void FindingLog::drop_warnings_beside_errors() {
  for (const auto& [key, index] : known_) {
    const auto [topic, site, other] = key;
    const bool is_mild = topic == topic_of(analysis::Race::Nature::kSameValue) ||
                         topic == topic_of(analysis::Race::Nature::kUnacquired);
    if (is_mild && known_.contains({topic_of(analysis::Race::Nature::kHarmful), site, other})) {
      findings_[index].message.clear();
    }
  }
  std::erase_if(findings_, [](const Finding& finding) { return finding.message.empty(); });
}

std::vector<Finding> FindingLog::finish() {
  judge_refusals();
  clues_.finish(findings_, narrator());
  drop_warnings_beside_errors();
  if (machine_->ending == Ending::kFinished) {
    add_leaks();
    if (standard_ == Standard::kWholeProgram) add_unflushed_output();
  }
  std::ranges::stable_sort(findings_, {}, rank);
  return std::move(findings_);
}

}  // namespace cdplab::explain
