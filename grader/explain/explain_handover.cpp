#include "explain/explain_handover.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace cdplab::explain {
namespace {

using analysis::Handover;

std::string access_on(const analysis::Race::Side& side, const Narrator& narrator) {
  return fmt::format("the {} on {}", side.sort == sim::Access::Sort::kRead ? "read" : "write",
                     narrator.line(side.site));
}

std::vector<std::string> remedies(const analysis::Race& race, const Narrator& narrator) {
  const auto& [signal, wait, launch] = *race.handover;
  std::vector<std::string> steps;
  if (signal.lacks_fence || signal.lacks_barrier) {
    steps.push_back(fmt::format(
        "call {} after {} and before the signal on {}",
        !signal.lacks_barrier ? "__threadfence()" : "__threadfence() and then __syncthreads()",
        access_on(race.earlier, narrator), narrator.line(signal.site)));
  }
  if (wait.lacks_fence || wait.lacks_barrier) {
    steps.push_back(fmt::format(
        "call {} after the atomic or volatile read on {} and before {}",
        !wait.lacks_barrier ? "__threadfence()" : "__syncthreads() and then __threadfence()",
        narrator.line(wait.site),
        launch != 0 ? "the launch on " + narrator.line(launch) : access_on(race.later, narrator)));
  }
  if (signal.is_narrow || wait.is_narrow)
    steps.emplace_back(
        "use no _block form of a fence or atomic there, since those reach one block");
  return steps;
}

}  // namespace

void advise_on_handover(Finding& finding, const analysis::Race& race, const Narrator& narrator) {
  const bool is_unacquired = race.nature == analysis::Race::Nature::kUnacquired;
  if (is_unacquired) {
    finding.why =
        "a handover through a flag or ticket needs a fence on each side, and here only the thread "
        "that hands over has one. It usually works on a GPU, and well-known samples do the same, "
        "but the other's access may still be served from before the handover.";
    finding.fix = fmt::format("call __threadfence() after the atomic or volatile read, before {}.",
                              access_on(race.later, narrator));
  }
  if (!race.handover) return;
  const Handover& handover = *race.handover;
  const std::string steps = fmt::format("{}.", fmt::join(remedies(race, narrator), "; and "));
  if (is_unacquired) {
    finding.fix = steps;
  } else {
    finding.why +=
        " A flag, ticket or lock orders other memory only with a __threadfence() on each side.";
    finding.fix = fmt::format("if {} is meant to wait for the other thread, {} If not, {}",
                              narrator.line(handover.wait.site), steps, finding.fix);
  }
  const auto grid_of = [&](const analysis::Race::Side& side) {
    return narrator.recorder.reference_to(side.thread).grid;
  };
  if (handover.signal.is_flawed())
    narrator.label(finding, handover.signal.site, "this signal does not publish the earlier access",
                   grid_of(race.earlier));
  if (handover.wait.is_flawed() && handover.wait.site != handover.signal.site)
    narrator.label(finding, handover.wait.site, "this alone does not order what follows it",
                   handover.launch == 0 ? grid_of(race.later) : kHost);
}

}  // namespace cdplab::explain
