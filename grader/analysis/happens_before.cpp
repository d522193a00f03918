#include "analysis/happens_before.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace cdplab::analysis {
namespace {

using Phase = Act::Phase;

sim::LaneMask lanes_before_in_task(const Act& act, const Point& point) {
  if (point.act.phase == Phase::kCompletion || act.phase == Phase::kStart) return act.lanes;
  if (point.act.phase == Phase::kStart || act.phase == Phase::kCompletion) return 0;
  if (act.block != point.act.block) return 0;
  if (act.time < point.barrier_time) return act.lanes;
  return act.warp == point.act.warp && act.time <= point.act.time ? act.lanes & point.act.lanes : 0;
}

}  // namespace

HappensBefore::HappensBefore() : tasks_(1), links_(1), moments_(1) {}

void HappensBefore::add_task(const sim::Task& task, const Point& launch) {
  const sim::TaskId parent = task.parent->id;
  const Node& above = tasks_[parent];
  const Node& jump = tasks_[above.jump];
  const bool doubles = above.depth - jump.depth == jump.depth - tasks_[jump.jump].depth;
  tasks_.push_back({parent, doubles ? jump.jump : parent, above.depth + 1, task.stream,
                    task.stream_kind == StreamKind::kTail, launch});
}

Links HappensBefore::link_to(const Point& point) {
  links_.push_back({point});
  return Links(links_.size() - 1);
}

Links HappensBefore::link_to_only(const Act& act) {
  links_.push_back({.point = {act}, .is_only_act = true});
  return Links(links_.size() - 1);
}

Links HappensBefore::join(Links first, Links second) {
  const auto [older, newer] = std::minmax(first, second);
  if (older == 0 || older == newer) return newer;
  if (links_[newer].point.links == older || links_[newer].also == older) return newer;
  Union& known = unions_[(older + std::uint64_t{newer} * 7) % unions_.size()];
  if (known.older == older && known.newer == newer) return known.both;
  const std::uint64_t time = std::max(links_[older].point.act.time, links_[newer].point.act.time);
  links_.push_back({{.act = {.time = time, .lanes = 0}, .links = newer}, older});
  known = {older, newer, Links(links_.size() - 1)};
  return known.both;
}

sim::TaskId HappensBefore::ancestor_at(sim::TaskId task, std::uint32_t depth) const {
  while (tasks_[task].depth > depth) {
    const Node& node = tasks_[task];
    task = tasks_[node.jump].depth >= depth ? node.jump : node.parent;
  }
  return task;
}

/// For two different tasks of the same depth.
void HappensBefore::rise_to_siblings(sim::TaskId& first, sim::TaskId& second) const {
  while (tasks_[first].parent != tasks_[second].parent) {
    const bool can_jump = tasks_[first].jump != tasks_[second].jump;
    first = can_jump ? tasks_[first].jump : tasks_[first].parent;
    second = can_jump ? tasks_[second].jump : tasks_[second].parent;
  }
}

std::optional<std::pair<sim::TaskId, sim::TaskId>> HappensBefore::in_one_stream(
    sim::TaskId first, sim::TaskId second) const {
  first = ancestor_at(first, tasks_[second].depth);
  second = ancestor_at(second, tasks_[first].depth);
  rise_to_siblings(first, second);
  if (first == second || tasks_[first].stream != tasks_[second].stream) return std::nullopt;
  return std::pair(first, second);
}

bool HappensBefore::subtree_precedes(sim::TaskId first, sim::TaskId second) const {
  rise_to_siblings(first, second);
  if (tasks_[first].stream == tasks_[second].stream) return first < second;
  return tasks_[second].is_tail;
}

sim::LaneMask HappensBefore::lanes_before_in_tree(const Act& act, const Point& point) const {
  if (act.time > point.act.time) return 0;
  if (act.task == point.act.task) return lanes_before_in_task(act, point);
  const std::uint32_t depth = tasks_[act.task].depth;
  sim::TaskId later = point.act.task;
  if (tasks_[later].depth > depth) {
    const Node& child = tasks_[ancestor_at(later, depth + 1)];
    if (child.parent == act.task) {
      if (act.phase != Phase::kRunning) return act.phase == Phase::kStart ? act.lanes : 0;
      if (child.is_tail) return act.lanes;
      return child.launch.act.task == act.task ? lanes_before_in_task(act, child.launch) : 0;
    }
    later = child.parent;
  }
  const sim::TaskId earlier = ancestor_at(act.task, tasks_[later].depth);
  const bool is_before =
      earlier == later ? point.act.phase == Phase::kCompletion : subtree_precedes(earlier, later);
  return is_before ? act.lanes : 0;
}

sim::LaneMask HappensBefore::lanes_before_link(const Act& act, const Link& link) const {
  const bool applies =
      link.is_only_act ? link.point.act.time == act.time : link.point.act.lanes != 0;
  return applies ? lanes_before_in_tree(act, link.point) : 0;
}

/// Visits each link behind @p root that is no older than @p since. A visit says whether to go on
/// to the links behind that one, and may empty `open_` to stop.
template <class Visit>
void HappensBefore::walk(Links root, std::uint64_t since, const Visit& visit) const {
  ++searches_;
  open_.assign(1, root);
  while (!open_.empty()) {
    const Links next = open_.back();
    const Link& link = links_[next];
    open_.pop_back();
    ++links_searched_;
    if (next == 0 || link.point.act.time < since || link.last_search == searches_) continue;
    link.last_search = searches_;
    if (!visit(next)) continue;
    open_.push_back(link.also);
    open_.push_back(link.point.links);
  }
}

void HappensBefore::make_index(Links root) const {
  index_ = {.root = root};
  std::map<std::pair<sim::TaskId, Phase>, Links> latest;
  walk(root, 0, [&](Links next) {
    const Act& act = links_[next].point.act;
    if (act.lanes != 0) index_.by_block.push_back(next);
    if (act.lanes != 0 && !links_[next].is_only_act) {
      Links& known = latest[{act.task, act.phase}];
      if (links_[known].point.act.time <= act.time) known = next;
    }
    return true;
  });
  std::ranges::sort(index_.by_block, {},
                    [&](Links next) { return block_of(links_[next].point.act); });
  for (const auto& [key, next] : latest) index_.latest.push_back(next);
}

/// Outside the act's own block, only a point's task, phase and time matter.
sim::LaneMask HappensBefore::look_up(const Act& act) const {
  sim::LaneMask found = 0;
  const auto try_each = [&](auto next, auto end) {
    for (; next != end && found != act.lanes; ++next) {
      ++links_searched_;
      found |= lanes_before_link(act, links_[*next]);
    }
  };
  const auto block_at = [&](Links next) { return block_of(links_[next].point.act); };
  try_each(std::ranges::lower_bound(index_.by_block, block_of(act), {}, block_at),
           std::ranges::upper_bound(index_.by_block, block_of(act), {}, block_at));
  try_each(index_.latest.begin(), index_.latest.end());
  return found;
}

sim::LaneMask HappensBefore::search(const Act& act, Links links) const {
  if (std::exchange(last_root_, links) != links) searched_before_last_root_ = links_searched_;
  // An index is made once searching without it has cost as much as making it can.
  if (links != index_.root && links_searched_ - searched_before_last_root_ > 2 * links_.size())
    make_index(links);
  sim::LaneMask found = 0;
  // Nothing older than the act can be ordered after it.
  walk(links, act.time, [&](Links next) {
    found |= next == index_.root ? look_up(act) : lanes_before_link(act, links_[next]);
    if (found == act.lanes) open_.clear();
    return found != act.lanes && next != index_.root;
  });
  return found;
}

sim::LaneMask HappensBefore::lanes_before(const Act& act, const Point& point) const {
  const sim::LaneMask in_tree = lanes_before_in_tree(act, point);
  if (in_tree == act.lanes || links_[point.links].point.act.time < act.time) return in_tree;
  // All the threads of a grid tend to ask the same of the same links.
  constexpr std::size_t kRemembered = 1021;
  answers_.resize(kRemembered);
  Answer& answer =
      answers_[(act.time * 37 + sim::lowest_lane(act.lanes) + point.links) % kRemembered];
  if (answer.links != point.links || answer.act != act) {
    answer = {act, point.links, search(act, point.links)};
  }
  return in_tree | answer.lanes;
}

Moment HappensBefore::add_moment(const Point& point) {
  moments_.push_back(point);
  return Moment(moments_.size() - 1);
}

bool HappensBefore::before(Moment first, Moment second) const {
  // Moment 0 is one that the run never reached.
  if (first == 0 || first >= second) return false;
  const std::scoped_lock lock(query_mutex_);
  return lanes_before(moments_.at(first).act, moments_.at(second)) != 0;
}

}  // namespace cdplab::analysis
