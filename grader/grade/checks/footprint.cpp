#include "grade/checks/footprint.hpp"

#include <algorithm>
#include <utility>

namespace cdplab::grade {

std::vector<Change> changes_of(const Evidence& evidence, const course::Parameter& array) {
  std::vector<double> values = evidence.input(array);
  std::vector<bool> is_set(values.size(), evidence.of.job.arrays[array.array].initialized);
  std::vector<Change> changes;
  for (const ArrayAccess& access : evidence.run.accesses) {
    if (access.array != array.array || !access.is_write) continue;
    const double to = array.type.value_of(access.value);
    const double from = std::exchange(values[access.element], to);
    if (from != to || !is_set[access.element]) changes.push_back({&access, from, to});
    is_set[access.element] = true;
  }
  return changes;
}

void trace_first_reads(Job& job, const course::Parameter& array) {
  Trace& trace = job.arrays[array.array].trace;
  trace = std::max(trace, Trace::kFirstReads);
}

std::vector<const ArrayAccess*> reads_of(const Evidence& evidence, const course::Parameter& array) {
  std::vector<const ArrayAccess*> reads;
  for (const ArrayAccess& access : evidence.run.accesses) {
    if (access.array == array.array && !access.is_write) reads.push_back(&access);
  }
  return reads;
}

bool completes_before(const Run& run, GridIndex first, GridIndex second) {
  return run.order->before(run.grids[first].completion, run.grids[second].start);
}

bool may_overlap(const Run& run, GridIndex one, GridIndex other) {
  // Two threads' launches into one stream take turns, though which goes first is open.
  return run.grids[one].stream != run.grids[other].stream && !completes_before(run, one, other) &&
         !completes_before(run, other, one);
}

void Breaches::describe(std::string message, std::string why, std::string fix) {
  finding_.message = std::move(message);
  finding_.why = std::move(why);
  finding_.fix = std::move(fix);
}

void Breaches::point_at(const ArrayAccess& access, std::string_view does) {
  evidence_.point(finding_, access.site, access.thread, does);
}

void Breaches::point_at_launch(GridIndex grid, std::string text) {
  const Grid& launched = evidence_.run.grids[grid];
  if (launched.depth == 0) return;
  finding_.labels.push_back(evidence_.label(launched.launch_site, std::move(text)));
  finding_.grids.push_back(grid);
}

Findings Breaches::findings(Findings others) const {
  if (count_ == 0) return others;
  others.push_back(finding_);
  others.back().repeats = count_ - 1;
  return others;
}

}  // namespace cdplab::grade
