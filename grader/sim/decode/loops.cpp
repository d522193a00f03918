#include "sim/decode/loops.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "sim/decode/operands.hpp"

namespace cdplab::sim {
namespace {

/// Loops that nest or overlap count as one, so a thread that leaves it never comes back.
std::vector<std::span<Op>> outermost_loops(Function& function) {
  std::vector<std::span<Op>> loops;
  for (Op& op : function.ops) {
    for_each_target(function, op, [&](std::uint32_t target) {
      Op* first = &function.ops[target];
      if (first > &op) return;
      for (; !loops.empty() && &loops.back().back() >= first; loops.pop_back())
        first = std::min(first, loops.back().data());
      loops.emplace_back(first, &op + 1);
    });
  }
  return loops;
}

bool chooses_a_path(const Op& op) { return op.run == exec::branch || op.run == exec::branch_table; }

bool has_effect(const Op& op) { return !exec::only_computes(op); }

/// The registers that a loop writes, and that some of its operations depend on.
struct Slice {
  std::unordered_set<Slot> registers;
  bool is_closed = true;  ///< They depend on nothing but registers.
};

using Writers = std::unordered_map<Slot, std::vector<const Op*>>;

Slice slice_for(std::span<const Op> loop, const Writers& writers, bool (*is_wanted)(const Op&)) {
  Slice slice;
  std::vector<const Op*> open;
  for (const Op& op : loop) {
    if (is_wanted(op)) open.push_back(&op);
  }
  while (!open.empty()) {
    const Op& op = *open.back();
    open.pop_back();
    for_each_source(op, [&](Slot slot) {
      const auto found = writers.find(slot);
      if (found == writers.end() || !slice.registers.insert(slot).second) return;
      slice.is_closed =
          slice.is_closed &&
          std::ranges::none_of(found->second, [](const Op* writer) { return has_effect(*writer); });
      open.insert(open.end(), found->second.begin(), found->second.end());
    });
  }
  return slice;
}

}  // namespace

std::vector<Role> study_loops(Function& function) {
  std::vector<Role> roles(function.registers, Role::kOrdinary);
  std::vector<Slot> effective;
  std::vector<Slot> deciding;
  for (const std::span<Op> loop : outermost_loops(function)) {
    Writers writers;
    for (const Op& op : loop) {
      for_each_result(op, [&](Slot slot) {
        writers[slot].push_back(&op);
        roles[slot] = Role::kInert;
      });
    }
    const Slice effects = slice_for(loop, writers, has_effect);
    effective.insert(effective.end(), effects.registers.begin(), effects.registers.end());
    const Slice course = slice_for(loop, writers, chooses_a_path);
    if (!course.is_closed) continue;
    deciding.insert(deciding.end(), course.registers.begin(), course.registers.end());
    for (Op& op : loop) op.in_closed_loop = true;
  }
  for (const Slot slot : effective) roles[slot] = Role::kOrdinary;
  for (const Slot slot : deciding) roles[slot] = Role::kDeciding;
  return roles;
}

}  // namespace cdplab::sim
