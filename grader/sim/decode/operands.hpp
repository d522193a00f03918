/// @file
/// Visits the registers and targets that decoded operations name.
#pragma once

#include <cstdint>

#include "sim/code.hpp"
#include "sim/exec/handlers.hpp"

namespace cdplab::sim {

template <class AnyOp, class Visit>
void for_each_source(AnyOp& op, const Visit& visit) {
  for (auto& slot : op.sources) {
    if (slot >= kFirstFreeSlot) visit(slot);
  }
  if (op.base >= kFirstFreeSlot) visit(op.base);
}

template <class AnyOp, class Visit>
void for_each_result(AnyOp& op, const Visit& visit) {
  for (auto& slot : op.results) {
    if (slot >= kFirstFreeSlot) visit(slot);
  }
}

/// Calls @p visit with a reference to the index of each place that the operation may branch to.
template <class Visit>
void for_each_target(Function& function, Op& op, const Visit& visit) {
  if (op.run == exec::jump || op.run == exec::branch) visit(op.detail);
  if (op.run != exec::branch_table) return;
  for (std::uint32_t& target : function.branch_tables[op.detail]) visit(target);
}

template <class Visit>
void for_each_target(Function& function, const Visit& visit) {
  for (Op& op : function.ops) for_each_target(function, op, visit);
}

}  // namespace cdplab::sim
