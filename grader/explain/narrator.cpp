#include "explain/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "explain/elements.hpp"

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
  if (const Array* layout = layout_of(region); layout != nullptr && !layout->name.empty())
    return layout->name;
  return fmt::format("an array of {} bytes", region.size);
}

std::size_t Narrator::element_bytes(const sim::Region& region, std::size_t accessed) const {
  if (const Array* layout = layout_of(region)) return layout->element_bytes;
  return region.element_bytes != 0 ? region.element_bytes : std::max<std::size_t>(accessed, 1);
}

Element Narrator::locate(const sim::Region& region, std::int64_t offset, std::size_t bytes) const {
  const Array plain{.element_bytes = element_bytes(region, bytes)};
  const Array* layout = layout_of(region);
  Element element = element_at(layout == nullptr ? plain : *layout, offset, bytes);
  element.array = memory(region);
  const bool is_all =
      element.index == std::vector<std::int64_t>{0} && plain.element_bytes >= region.size;
  if (is_all && region.kind != sim::RegionKind::kDevice) element.index.clear();
  return element;
}

std::string Narrator::element(const sim::Region& region, std::int64_t offset,
                              std::size_t bytes) const {
  Element found = locate(region, offset, bytes);
  if (found.index != std::vector<std::int64_t>{0} || !found.member.empty() ||
      element_bytes(region, bytes) < region.size) {
    return describe(found);
  }
  return found.array.find(' ') == std::string::npos ? "*" + found.array : found.array;
}

std::string Narrator::extent(const sim::Region& region, std::size_t accessed) const {
  const Array* layout = layout_of(region);
  if (layout != nullptr && layout->shape.size() > 1 && layout->shape.front() != 0)
    return fmt::format("its size is [{}]", fmt::join(layout->shape, "]["));
  const std::size_t elements = region.size / element_bytes(region, accessed);
  if (elements == 0) return fmt::format("it has only {} bytes", region.size);
  return elements == 1 ? "there is only element 0"
                       : fmt::format("there are only elements 0 to {}", elements - 1);
}

void Narrator::blame(Finding& finding, Site site, std::string text) const {
  if (site != 0) finding.cause = {sites_[site], std::move(text)};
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
