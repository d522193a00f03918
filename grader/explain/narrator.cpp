#include "explain/narrator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cdplab::explain {

std::string Narrator::thread(sim::ThreadId id) const {
  const std::string name = describe_thread(recorder.grids(), recorder.reference_to(id));
  return recorder.is_grid(id.task) || id.task == sim::kHostTask
             ? name
             : "a copy or fill queued by " + name;
}

std::string Narrator::line(Site site) const {
  return site == 0 ? "an unknown line" : fmt::format("line {}", sites_[site].line);
}

std::string Narrator::memory(const sim::Region& region) const {
  if (!region.name.empty()) return region.name;
  if (region.kind == sim::RegionKind::kHeap)
    return "the heap block from " + line(region.allocated_at);
  if (region.kind == sim::RegionKind::kConstant) return "a string literal";
  return fmt::format("an array of {} bytes", region.size);
}

std::size_t Narrator::element_bytes(const sim::Region& region, std::size_t accessed) {
  return region.element_bytes != 0 ? region.element_bytes : std::max<std::size_t>(accessed, 1);
}

std::string Narrator::element(const sim::Region& region, std::int64_t offset,
                              std::size_t bytes) const {
  const auto size = std::int64_t(element_bytes(region, bytes));
  const std::int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
  if (index == 0 && std::size_t(size) >= region.size) {
    const bool is_pointed_to = !region.name.empty() && (region.kind == sim::RegionKind::kDevice);
    return is_pointed_to ? "*" + region.name : memory(region);
  }
  const bool is_identifier = !region.name.empty() && region.name.find(' ') == std::string::npos;
  return is_identifier ? fmt::format("{}[{}]", region.name, index)
                       : fmt::format("element {} of {}", index, memory(region));
}

void Narrator::label(Finding& finding, Site site, std::string text, GridIndex grid) const {
  if (site == 0) return;
  finding.labels.push_back({sites_[site], std::move(text)});
  finding.grids.push_back(grid);
}

void Narrator::note_launch_path(Finding& finding, GridIndex grid) const {
  if (grid == kHost || recorder.grids()[grid].depth == 0) return;
  const std::string note = "launch path: " + describe_launch_path(recorder.grids(), grid);
  if (std::ranges::find(finding.notes, note) == finding.notes.end()) finding.notes.push_back(note);
}

}  // namespace cdplab::explain
