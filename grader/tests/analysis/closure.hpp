/// @file
/// An independent judge of order for small runs: one node for each event, and the full set of the
/// nodes before it. It shares nothing with HappensBefore but the simulator's events.
#pragma once

#include <bitset>
#include <map>
#include <set>
#include <vector>

#include "sim/machine.hpp"

namespace cdplab::probe {

class Closure : public sim::Observer {
 public:
  static constexpr std::size_t kMostNodes = 2048;
  using Set = std::bitset<kMostNodes>;

  struct Touch {
    std::size_t node;
    sim::ThreadId thread;
    sim::Address address;
    unsigned bytes;
    bool writes;
    sim::Scope scope;
    bool is_data;           ///< Volatile, and no mere signal.
    bool is_atomic_change;  ///< Any other strong write that changes the value.
    bool waits;
    bool is_atomic;
    std::uint64_t time;
    std::uint8_t first_byte;  ///< Of what it writes.
  };

  /// Only accesses to the array of this name are kept.
  explicit Closure(std::string array) : array_(std::move(array)) {}

  [[nodiscard]] const std::vector<Touch>& touches() const { return touches_; }
  [[nodiscard]] bool is_before(const Touch& a, const Touch& b) const {
    return nodes_[b.node].before[a.node];
  }

  [[nodiscard]] bool race(const Touch& a, const Touch& b) const {
    const bool overlap = a.address < b.address + b.bytes && b.address < a.address + a.bytes;
    const bool both_strong = a.bytes == b.bytes && reaches(a.scope, a.thread, b.thread) &&
                             reaches(b.scope, b.thread, a.thread);
    const bool write_alike = a.time == b.time && a.first_byte == b.first_byte;
    const bool mix_data = b.is_data && (a.is_data ? !write_alike : a.is_atomic_change && b.writes);
    return overlap && (a.writes || b.writes) && (!both_strong || mix_data) && !is_before(a, b);
  }

  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }

  void on_enqueue(const sim::Task& task, sim::Thread launcher) override {
    if (launcher.block != nullptr) tasks_[task.id].start = step(launcher.id()).before;
  }

  void on_start(const sim::Task& task) override {
    Set& start = tasks_[task.id].start;
    start |= tasks_[task.previous].end;
    for (const sim::TaskId earlier : task.after) start |= tasks_[earlier].end;
    if (task.stream_kind == StreamKind::kTail) start |= tasks_[task.parent->id].end;
    tasks_[task.id].end = start;
  }

  void on_complete(const sim::Task& task) override {
    if (task.parent->id != sim::kHostTask) tasks_[task.parent->id].end |= tasks_[task.id].end;
  }

  void on_barrier(const sim::Block& block) override {
    std::vector<sim::ThreadId> all;
    all.reserve(block.threads);
    for (std::uint32_t i = 0; i < block.threads; ++i) all.push_back(sim::Thread{&block, i}.id());
    meet(all);
    for (const Touch& touch : touches_) {
      if (!touch.waits || touch.thread.task != all[0].task || touch.thread.block != all[0].block)
        continue;
      for (const sim::ThreadId thread : all) flags_.emplace(thread, touch.address);
    }
  }

  void on_warp_sync(const sim::Warp& warp, sim::LaneMask lanes) override {
    std::vector<sim::ThreadId> all;
    for (const unsigned lane : sim::EachLane(lanes)) all.push_back(thread_of(warp, lane).id());
    meet(all);
  }

  void on_access(const sim::Access& access) override {
    if (access.region->name != array_) return;
    using Sort = sim::Access::Sort;
    access.warp->order.for_each(access.lanes, [&](unsigned lane) {
      const sim::ThreadId thread = thread_of(*access.warp, lane).id();
      const sim::Address address = access.addresses[lane];
      Node& node = step(thread);
      node.access_scope = access.strength.scope;
      touches_.push_back(touch_of(access, lane));
      if (touches_.back().waits || touches_.back().is_atomic) flags_.emplace(thread, address);
      if (node.access_scope == sim::Scope::kNone) return;
      if (access.sort == Sort::kWrite) chains_[address].clear();
      node.reads_from = chains_[address];
      if (access.sort != Sort::kRead) chains_[address].push_back(nodes_.size() - 1);
    });
  }

  /// If a write after an earlier fence was read before this one, both precede this one.
  void on_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope) override {
    for (const unsigned lane : sim::EachLane(lanes)) {
      const sim::ThreadId thread = thread_of(warp, lane).id();
      Node& fence = step(thread);
      fence.fence_scope = scope;
      for (const Node* read : nodes_in(fence.in_block)) {
        for (const std::size_t written : read->reads_from) {
          const Node& write = nodes_[written];
          for (const Node* other : nodes_in(write.in_block)) {
            const bool links = reaches(scope, thread, write.thread) &&
                               reaches(read->access_scope, thread, write.thread) &&
                               reaches(write.access_scope, write.thread, thread) &&
                               reaches(other->fence_scope, write.thread, thread);
            if (links) (fence.before |= other->before).set(written);
          }
        }
      }
      threads_[thread].before = fence.before;
      tasks_[thread.task].end |= fence.before;
    }
  }

 private:
  struct Node {
    Set before;    ///< Itself too.
    Set in_block;  ///< Those of them that program order and barriers alone put there.
    sim::ThreadId thread;
    sim::Scope access_scope = sim::Scope::kNone;
    sim::Scope fence_scope = sim::Scope::kNone;
    std::vector<std::size_t> reads_from;
  };

  struct TaskSets {
    Set start;
    Set end;
  };

  static bool reaches(sim::Scope scope, sim::ThreadId from, sim::ThreadId to) {
    return scope == sim::Scope::kDevice ||
           (scope == sim::Scope::kBlock && from.task == to.task && from.block == to.block);
  }

  [[nodiscard]] Touch touch_of(const sim::Access& access, unsigned lane) const {
    const sim::ThreadId thread = thread_of(*access.warp, lane).id();
    const ptx::VolatileUse use = access.strength.use;
    const bool writes = access.sort != sim::Access::Sort::kRead;
    bool changes = false;
    for (unsigned i = 0; writes && i < access.bytes; ++i)
      changes = changes || access.region->data[access.offset(lane) + i] != access.new_byte(lane, i);
    const bool is_atomic =
        access.strength.scope != sim::Scope::kNone && use == ptx::VolatileUse::kNone;
    return {.node = nodes_.size() - 1,
            .thread = thread,
            .address = access.addresses[lane],
            .bytes = access.bytes,
            .writes = writes,
            .scope = access.strength.scope,
            .is_data = use == ptx::VolatileUse::kData && changes == writes &&
                       !flags_.contains({thread, access.addresses[lane]}),
            .is_atomic_change = is_atomic && changes,
            .waits = use == ptx::VolatileUse::kWait,
            .is_atomic = is_atomic,
            .time = machine_->clock,
            .first_byte = writes ? access.new_byte(lane, 0) : std::uint8_t{0}};
  }

  [[nodiscard]] std::vector<const Node*> nodes_in(const Set& set) const {
    std::vector<const Node*> found;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (set[i]) found.push_back(&nodes_[i]);
    }
    return found;
  }

  Node& step(sim::ThreadId thread) {
    Node& last = threads_[thread];
    last.before |= tasks_[thread.task].start;
    last.before.set(nodes_.size());
    last.in_block.set(nodes_.size());
    tasks_[thread.task].end |= last.before;
    nodes_.push_back({last.before, last.in_block, thread});
    return nodes_.back();
  }

  void meet(const std::vector<sim::ThreadId>& threads) {
    Node all;
    for (const sim::ThreadId thread : threads) {
      all.before |= threads_[thread].before;
      all.in_block |= threads_[thread].in_block;
    }
    for (const sim::ThreadId thread : threads) threads_[thread] = all;
  }

  std::string array_;
  const sim::Machine* machine_ = nullptr;
  std::set<std::pair<sim::ThreadId, sim::Address>> flags_;
  std::vector<Node> nodes_;
  std::vector<Touch> touches_;
  std::map<sim::ThreadId, Node> threads_;
  std::map<sim::TaskId, TaskSets> tasks_;
  std::map<sim::Address, std::vector<std::size_t>> chains_;  ///< The writes that a read would see.
};

}  // namespace cdplab::probe
