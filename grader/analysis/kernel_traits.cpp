#include "analysis/kernel_traits.hpp"

#include <unordered_set>

#include "sim/exec/handlers.hpp"

namespace cdplab::analysis {
namespace {

SyncReach survey_sync_reach(const sim::Code& code, sim::KernelId kernel) {
  SyncReach reach = SyncReach::kInWarps;
  std::unordered_set<sim::FunctionId> seen{kernel};
  for (std::vector<sim::FunctionId> open{kernel}; !open.empty();) {
    const sim::Function& function = code.functions[open.back()];
    open.pop_back();
    if (function.runtime != nullptr && function.name.starts_with("cuda"))
      return SyncReach::kAnywhere;
    for (const sim::Op& op : function.ops) {
      if (op.strength.scope != sim::Scope::kNone) return SyncReach::kAnywhere;
      if (op.run == sim::exec::barrier) reach = SyncReach::kInBlocks;
    }
    for (const sim::CallSite& call : function.calls) {
      if (!call.callee) return SyncReach::kAnywhere;
      if (seen.insert(*call.callee).second) open.push_back(*call.callee);
    }
  }
  return reach;
}

}  // namespace

SyncReach KernelTraits::sync_reach_of(const sim::Code& code, sim::KernelId kernel) {
  sync_reaches_.resize(code.functions.size());
  if (!sync_reaches_[kernel]) sync_reaches_[kernel] = survey_sync_reach(code, kernel);
  return *sync_reaches_[kernel];
}

}  // namespace cdplab::analysis
