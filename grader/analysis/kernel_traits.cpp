#include "analysis/kernel_traits.hpp"

#include <unordered_set>

#include "sim/exec/handlers.hpp"

namespace cdplab::analysis {
namespace {

Meeting survey_meetings(const sim::Code& code, sim::KernelId kernel) {
  Meeting meeting = Meeting::kInWarps;
  std::unordered_set<sim::FunctionId> seen{kernel};
  for (std::vector<sim::FunctionId> open{kernel}; !open.empty();) {
    const sim::Function& function = code.functions[open.back()];
    open.pop_back();
    if (function.runtime != nullptr && function.name.starts_with("cuda")) return Meeting::kAnywhere;
    for (const sim::Op& op : function.ops) {
      if (op.strength.scope != sim::Scope::kNone) return Meeting::kAnywhere;
      if (op.run == sim::exec::barrier) meeting = Meeting::kInBlocks;
    }
    for (const sim::CallSite& call : function.calls) {
      if (!call.callee) return Meeting::kAnywhere;
      if (seen.insert(*call.callee).second) open.push_back(*call.callee);
    }
  }
  return meeting;
}

}  // namespace

Meeting KernelTraits::meeting_of(const sim::Code& code, sim::KernelId kernel) {
  meetings_.resize(code.functions.size());
  if (!meetings_[kernel]) meetings_[kernel] = survey_meetings(code, kernel);
  return *meetings_[kernel];
}

}  // namespace cdplab::analysis
