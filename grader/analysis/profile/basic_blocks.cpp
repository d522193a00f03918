#include "analysis/profile/basic_blocks.hpp"

#include <algorithm>
#include <utility>

namespace cdplab::analysis {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Finding loops takes time that may grow with the square of this.
constexpr std::size_t kMostBlocksForLoops = 4096;

bool transfers_control(const ptx::Instruction& instruction) {
  const std::string_view name = mnemonic(instruction);
  return name == "bra" || name == "brx" || name == "ret" || name == "exit" || name == "trap";
}

std::vector<BasicBlock> cut_into_blocks(const std::vector<ptx::Instruction>& body) {
  std::vector<bool> leads(body.size() + 1);
  leads.back() = true;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (transfers_control(body[i])) leads[i + 1] = true;
    for_each_label(body[i], [&](const ptx::Operand& label) { leads.at(label.index) = true; });
  }
  std::vector<BasicBlock> blocks;
  for (std::uint32_t begin = 0, end = 1; end <= body.size(); ++end) {
    if (!leads[end]) continue;
    const ptx::Instruction& last = body[end - 1];
    blocks.push_back({std::exchange(begin, end), end, !transfers_control(last) || last.guard});
  }
  return blocks;
}

/// Each block comes before those that it leads to, but for the way back in a loop.
Indices reverse_postorder(std::vector<Indices> successors) {
  Indices order;
  std::vector<bool> seen(successors.size());
  seen[0] = true;
  for (Indices path{0}; !path.empty();) {
    Indices& left = successors[path.back()];
    if (left.empty()) {
      order.push_back(path.back());
      path.pop_back();
      continue;
    }
    const std::uint32_t next = left.back();
    left.pop_back();
    if (!seen[next]) path.push_back(next);
    seen[next] = true;
  }
  std::ranges::reverse(order);
  return order;
}

/// Sorts the blocks by the heads of the loops that they are in, outermost first.
void gather_loops(const std::vector<Indices>& successors, Indices& order) {
  Indices rank(successors.size());
  std::vector<Indices> predecessors(successors.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    rank[order[i]] = i;
    for (const std::uint32_t next : successors[order[i]]) predecessors[next].push_back(order[i]);
  }
  std::vector<Indices> keys(successors.size());
  for (const std::uint32_t head : order) {
    keys[head].push_back(rank[head]);
    for (Indices open = predecessors[head]; !open.empty();) {
      const std::uint32_t block = open.back();
      open.pop_back();
      const bool is_marked = !keys[block].empty() && keys[block].back() == rank[head];
      if (rank[block] < rank[head] || is_marked) continue;
      keys[block].push_back(rank[head]);
      open.insert(open.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
}

}  // namespace

std::vector<BasicBlock> ordered_blocks(const ptx::Function& function) {
  const std::vector<ptx::Instruction>& body = function.instructions;
  const std::vector<BasicBlock> blocks = cut_into_blocks(body);
  if (blocks.empty()) return {};
  std::vector<Indices> successors(blocks.size());
  for (std::size_t from = 0; from < blocks.size(); ++from) {
    const auto link = [&](std::uint32_t instruction) {
      const auto to = std::ranges::lower_bound(blocks, instruction, {}, &BasicBlock::begin);
      if (to != blocks.end()) successors[from].push_back(std::uint32_t(to - blocks.begin()));
    };
    if (blocks[from].falls_through) link(blocks[from].end);
    for (std::uint32_t i = blocks[from].begin; i < blocks[from].end; ++i) {
      for_each_label(body[i], [&](const ptx::Operand& label) { link(label.index); });
    }
  }
  Indices order = reverse_postorder(successors);
  if (order.size() <= kMostBlocksForLoops) gather_loops(successors, order);
  std::vector<BasicBlock> ordered;
  ordered.reserve(order.size());
  for (const std::uint32_t index : order) ordered.push_back(blocks[index]);
  return ordered;
}

}  // namespace cdplab::analysis
