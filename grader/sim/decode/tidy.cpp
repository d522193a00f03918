#include "sim/decode/tidy.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "sim/decode/active_masks.hpp"
#include "sim/decode/emitter.hpp"
#include "sim/decode/loops.hpp"
#include "sim/decode/operands.hpp"
#include "sim/decode/shortcuts.hpp"

namespace cdplab::sim {
namespace {

using Counts = std::vector<std::uint32_t>;

Counts count_reads(Function& function) {
  Counts reads(function.registers);
  for (Op& op : function.ops) for_each_source(op, [&](Slot slot) { ++reads[slot]; });
  return reads;
}

Counts count_arrivals(Function& function) {
  Counts arrivals(function.ops.size());
  for_each_target(function, [&](std::uint32_t target) { ++arrivals[target]; });
  return arrivals;
}

bool falls_through(const Op& op) {
  return op.run != exec::jump && op.run != exec::branch_table && op.run != exec::exit_thread &&
         op.run != exec::return_to_caller;
}

void note_results_that_are_read(Function& function) {
  const Counts reads = count_reads(function);
  const std::vector<Op>& ops = function.ops;
  for (std::size_t i = 0; i + 1 < ops.size(); ++i) {
    if (ops[i].run != exec::call && ops[i].run != exec::call_indirect) continue;
    function.calls[ops[i].detail].result_is_read =
        ops[i + 1].run == exec::load_frame && reads[ops[i + 1].results[0]] > 0;
  }
}

/// An early `return` from a kernel ends its lanes at once, and at its own line.
void exit_early(Function& function) {
  for (std::size_t i = function.ops.size(); i-- > 0;) {
    Op& op = function.ops[i];
    if (op.run == exec::jump && function.ops[op.detail].run == exec::exit_thread) {
      op = {.run = exec::exit_thread, .site = op.site, .instruction = op.instruction};
    }
  }
}

/// Folds @p op into the one before it, if that one's result has no other reader.
bool fold_into(Op& before, const Op& op, const Counts& reads) {
  const Slot passed = before.results[0];
  if (passed < kFirstFreeSlot || op.sources[0] != passed || reads[passed] != 1) return false;
  if (op.run == exec::branch && before.compute == negation().run &&
      before.detail == negation().modifiers) {
    before = {.run = exec::branch,
              .sources = before.sources,
              .detail = op.detail,
              .site = op.site,
              .negated = !op.negated,
              .instruction = before.instruction};
    return true;
  }
  const bool writes_last = before.run == exec::compute || before.run == exec::move ||
                           before.run == exec::read_special || before.run == exec::load_frame ||
                           before.run == exec::load_argument;
  if (op.run != exec::move || !writes_last || before.results[1] != kSinkSlot) return false;
  before.results[0] = op.results[0];
  return true;
}

void drop_needless_ops(Function& function) {
  const Counts reads = count_reads(function);
  const Counts arrivals = count_arrivals(function);
  Counts new_index(function.ops.size());
  std::vector<Op> kept;
  kept.reserve(function.ops.size());
  bool continues = false;  // The only way here is from the last kept operation.
  for (std::uint32_t i = 0; i < function.ops.size(); ++i) {
    const Op& op = function.ops[i];
    const bool is_join = arrivals[i] > 0 && !continues;
    if (is_join && !kept.empty() && falls_through(kept.back())) {
      kept.push_back({.run = exec::jump, .detail = i, .site = kept.back().site});
    }
    new_index[i] = std::uint32_t(kept.size());
    continues = !is_join && op.run == exec::jump && op.detail == i + 1 && arrivals[i + 1] == 1;
    if (continues || (!is_join && !kept.empty() && fold_into(kept.back(), op, reads))) continue;
    kept.push_back(op);
  }
  function.ops = std::move(kept);
  for_each_target(function, [&](std::uint32_t& target) { target = new_index[target]; });
}

/// Registers that live within one straight run of operations share slots, so frames stay small.
void pack_registers(Function& function, const std::vector<RegisterRole>& roles) {
  constexpr std::uint32_t kUnseen = std::numeric_limits<std::uint32_t>::max();
  struct Life {
    std::uint32_t run = kUnseen;
    std::size_t last = 0;
    bool is_short = true;
    Slot slot = 0;
  };
  std::vector<Life> lives(function.registers);
  const Counts arrivals = count_arrivals(function);
  std::uint32_t run = 0;
  for (std::size_t i = 0; i < function.ops.size(); ++i) {
    run += arrivals[i] > 0 ? 1 : 0;
    const auto touch = [&](Life& life, bool is_written) {
      life.is_short = life.is_short && (life.run == kUnseen ? is_written : life.run == run);
      life.run = run;
      life.last = i;
    };
    for_each_source(function.ops[i], [&](Slot slot) { touch(lives[slot], false); });
    for_each_result(function.ops[i], [&](Slot slot) { touch(lives[slot], true); });
  }

  function.roles.assign(kFirstFreeSlot, RegisterRole::kOrdinary);
  function.roles[kSinkSlot] = RegisterRole::kInert;
  std::map<RegisterRole, std::vector<Slot>> spares;
  std::vector<Slot> ending;
  for (std::size_t i = 0; i < function.ops.size(); ++i) {
    const auto rename = [&](Slot& slot) {
      Life& life = lives[slot];
      std::vector<Slot>& spare = spares[roles[slot]];
      if (life.slot == 0 && life.is_short && !spare.empty()) {
        life.slot = spare.back();
        spare.pop_back();
      }
      if (life.slot == 0) {
        life.slot = Slot(function.roles.size());
        function.roles.push_back(roles[slot]);
      }
      if (life.last == i && std::exchange(life.is_short, false)) ending.push_back(life.slot);
      slot = life.slot;
    };
    for_each_source(function.ops[i], rename);
    for_each_result(function.ops[i], rename);
    for (const Slot slot : ending) spares[function.roles[slot]].push_back(slot);
    ending.clear();
  }
  function.registers = std::uint32_t(function.roles.size());
}

}  // namespace

void tidy(const Code& code, Function& function) {
  note_results_that_are_read(function);
  exit_early(function);
  drop_needless_ops(function);
  find_empty_warp_syncs(code, function, count_reads(function));
  std::vector<RegisterRole> roles = study_loops(function);
  find_scratch_registers(function, roles);
  pack_registers(function, roles);
}

}  // namespace cdplab::sim
