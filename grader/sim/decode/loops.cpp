#include "sim/decode/loops.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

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

bool has_effect(const Op& op) { return !exec::only_computes(op); }

/// An address counts, since a loop that walks out of its array ends there.
void add_what_decides(const Op& op, std::vector<Slot>& slots) {
  if (op.run == exec::branch || op.run == exec::branch_table) slots.push_back(op.sources[0]);
  if (op.run == exec::load || op.run == exec::store) slots.push_back(op.base);
}

void add_sources(const Op& op, std::vector<Slot>& slots) {
  for_each_source(op, [&](Slot slot) { slots.push_back(slot); });
}

/// The registers that a loop writes, and that some chosen ones depend on.
struct Slice {
  std::unordered_set<Slot> registers;
  bool is_closed = true;  ///< They depend on nothing but registers.
};

using Writers = std::unordered_map<Slot, std::vector<const Op*>>;

Slice slice_for(std::vector<Slot> open, const Writers& writers) {
  Slice slice;
  while (!open.empty()) {
    const auto found = writers.find(open.back());
    open.pop_back();
    if (found == writers.end() || !slice.registers.insert(found->first).second) continue;
    for (const Op* writer : found->second) {
      slice.is_closed = slice.is_closed && !has_effect(*writer);
      add_sources(*writer, open);
    }
  }
  return slice;
}

}  // namespace

std::vector<RegisterRole> study_loops(Function& function) {
  std::vector<RegisterRole> roles(function.registers, RegisterRole::kOrdinary);
  std::vector<Slot> effective;
  std::vector<Slot> deciding;
  for (const std::span<Op> loop : outermost_loops(function)) {
    Writers writers;
    std::vector<Slot> of_effects;
    std::vector<Slot> of_course;
    for (const Op& op : loop) {
      if (has_effect(op)) add_sources(op, of_effects);
      add_what_decides(op, of_course);
      for_each_result(op, [&](Slot slot) {
        writers[slot].push_back(&op);
        roles[slot] = RegisterRole::kInert;
      });
    }
    const Slice effects = slice_for(std::move(of_effects), writers);
    effective.insert(effective.end(), effects.registers.begin(), effects.registers.end());
    const Slice course = slice_for(std::move(of_course), writers);
    if (!course.is_closed) continue;
    deciding.insert(deciding.end(), course.registers.begin(), course.registers.end());
    for (Op& op : loop) op.in_closed_loop = true;
  }
  for (const Slot slot : effective) roles[slot] = RegisterRole::kOrdinary;
  for (const Slot slot : deciding) roles[slot] = RegisterRole::kDeciding;
  return roles;
}

}  // namespace cdplab::sim
