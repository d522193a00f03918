/// @file
/// Fills in a fault's wording with the student's names and lines.

#include <fmt/format.h>

#include "explain/explain.hpp"
#include "explain/fault_texts.hpp"

namespace cdplab::explain {
namespace {

using sim::Problem;

std::string memory_words(const sim::Fault& fault, const Narrator& narrator) {
  if (fault.problem != Problem::kUnsetValue)
    return fault.region == nullptr ? "" : narrator.memory(*fault.region);
  return fault.region == nullptr ? "a variable" : "a value from " + narrator.memory(*fault.region);
}

Site other_site(const sim::Fault& fault, const Narrator& narrator, GridIndex grid) {
  switch (fault.problem) {
    case Problem::kOutOfBounds: return fault.region->allocated_at;
    case Problem::kUseAfterFree:
    case Problem::kDoubleFree: return fault.region->freed_at;
    case Problem::kForeignLocal:
    case Problem::kForeignShared: return narrator.recorder.grids()[grid].launch_site;
    case Problem::kUnsetValue:
      return narrator.line(fault.other_site) == narrator.line(fault.site) ? 0 : fault.other_site;
    default: return fault.other_site;
  }
}

}  // namespace

Finding explain(const sim::Fault& fault, const Narrator& narrator) {
  const FaultText& text = text_of(fault.problem);
  const std::string thread = narrator.thread(fault.thread);
  const std::string element = fault.region == nullptr
                                  ? "an argument"
                                  : narrator.element(*fault.region, fault.offset, fault.bytes);
  const std::string memory = memory_words(fault, narrator);
  const std::string extent =
      fault.region == nullptr ? "" : narrator.extent(*fault.region, fault.bytes);
  const std::string detail =
      fault.problem == Problem::kMisaligned ? std::to_string(fault.bytes) : fault.detail;
  const auto fill_in = [&](std::string_view words) {
    return fmt::format(fmt::runtime(words), fmt::arg("thread", thread),
                       fmt::arg("verb", fault.is_write ? "writes" : "reads"),
                       fmt::arg("element", element), fmt::arg("memory", memory),
                       fmt::arg("extent", extent), fmt::arg("detail", detail));
  };
  Finding finding{.kind = text.kind,
                  .severity = text.severity,
                  .message = fill_in(text.message),
                  .why = std::string(text.why),
                  .fix = std::string(text.fix)};
  if (fault.region != nullptr && text.message.find("{element}") != std::string_view::npos)
    finding.element = narrator.locate(*fault.region, fault.offset, fault.bytes);
  const GridIndex grid = narrator.recorder.reference_to(fault.thread).grid;
  narrator.label(finding, fault.site, fill_in(text.here), grid);
  if (!text.there.empty())
    narrator.label(finding, other_site(fault, narrator, grid), fill_in(text.there));
  narrator.label(finding, fault.outcome_site, fault.outcome);
  if (fault.outcome_site == 0 && !fault.outcome.empty()) finding.notes.push_back(fault.outcome);
  narrator.note_launch_path(finding, grid);
  return finding;
}

}  // namespace cdplab::explain
