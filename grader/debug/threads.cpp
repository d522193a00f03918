#include "debug/threads.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace cdplab::debug {

std::span<const Point> Threads::enter(const sim::Cursor& cursor, const sim::Op& op) {
  cursor_ = &cursor;
  op_ = &op;
  point_ = nullptr;
  const sim::Function& function = *cursor.frame->function;
  function_ = map_.function(function.id);
  if (function_ == nullptr) return {};
  points_ = function_->points[std::size_t(&op - function.ops.data())];
  if (points_.empty()) return {};
  if (std::exchange(frame_, cursor.frame) != cursor.frame) shadow_ = &shadows_[cursor.frame];
  if (&op == function.ops.data()) {
    shadow_->held.assign(std::size_t{function_->register_variables} * cursor.width, {});
    shadow_->positions = {};
  }
  return points_;
}

/// Coming back from an inlined call does not start its line again.
bool Threads::is_same_line(const SourcePosition& from, const SourcePosition& to) const {
  const std::vector<Scope>& scopes = function_->scopes;
  Line line = from.line;
  for (const Scope* scope = &scopes[from.scope];
       scope->inline_depth > scopes[to.scope].inline_depth; scope = &scopes[scope->parent]) {
    if (!scope->inlined.empty()) line = scope->call;
  }
  return line == to.line;
}

sim::LaneMask Threads::pass(const Point& point) {
  const sim::Cursor& cursor = *cursor_;
  point_ = &point;
  for (const auto& [variable, slot] : point.captures) {
    const std::uint64_t* values = cursor.source(slot);
    const sim::LaneMask set = cursor.state(slot).set;
    for (const unsigned lane : sim::EachLane(cursor.lanes)) {
      shadow_->held[variable * cursor.width + lane] = {
          values[lane], sim::has_lane(set, lane) ? Held::State::kSet : Held::State::kUnset};
    }
  }
  for (const std::uint32_t variable : point.forgotten) {
    for (const unsigned lane : sim::EachLane(cursor.lanes))
      shadow_->held[variable * cursor.width + lane] = {};
  }
  if (!point.may_stop) return 0;
  const SourcePosition* end = &points_.back().position;
  sim::LaneMask arriving = beginners_ = 0;
  for (const unsigned lane : sim::EachLane(cursor.lanes)) {
    const SourcePosition* last = std::exchange(shadow_->positions[lane], &point.position);
    // An operation that gave way is tried again, from its first point.
    const bool is_again =
        std::greater_equal()(last, &point.position) && std::less_equal()(last, end);
    if (last == nullptr) beginners_ |= sim::lane_bit(lane);
    if (is_again) shadow_->positions[lane] = last;
    if (last == nullptr || (!is_again && !is_same_line(*last, point.position)))
      arriving |= sim::lane_bit(lane);
  }
  return arriving;
}

FrameImage Threads::image_of(const sim::Frame& frame, const sim::Op& op, unsigned lane) const {
  const sim::Function& function = *frame.function;
  const auto start = std::ptrdiff_t(frame.byte_index(lane, 0));
  const auto end = start + function.frame_bytes;
  FrameImage image{.function = &function,
                   .map = map_.function(function.id),
                   .bytes = {frame.bytes.begin() + start, frame.bytes.begin() + end},
                   .written = {frame.written.begin() + start, frame.written.begin() + end}};
  if (image.map == nullptr) return image;
  image.position = image.map->positions[std::size_t(&op - function.ops.data())];
  image.held.resize(image.map->register_variables);
  // Until its first operation, the shadow is that of the frame's last user.
  if (&op == function.ops.data() && (cursor_ == nullptr || cursor_->frame != &frame)) return image;
  const Shadow& shadow = shadows_.at(&frame);
  image.has_begun = shadow.positions[lane] != nullptr;
  if (image.has_begun) image.position.line = shadow.positions[lane]->line;
  for (std::size_t i = 0; i < image.held.size(); ++i)
    image.held[i] = shadow.held[i * frame.width + lane];
  return image;
}

const sim::Warp* Threads::warp_of(sim::ThreadId thread) const {
  const auto found = blocks_.find({thread.task, thread.block});
  if (has_ended_ || found == blocks_.end()) return nullptr;
  const sim::Block& block = *found->second;
  if (thread.thread >= block.threads) return nullptr;
  const sim::Warp& warp = block.warps[thread.thread / sim::kWarpSize];
  const bool is_live = sim::has_lane(warp.live, thread.thread % sim::kWarpSize);
  return is_live && warp.block == &block ? &warp : nullptr;
}

std::shared_ptr<const ThreadImage> Threads::image_of(sim::ThreadId thread) const {
  const sim::Warp* found = warp_of(thread);
  if (found == nullptr) return nullptr;
  const sim::Warp& warp = *found;
  const sim::Block& block = *warp.block;
  const unsigned lane = thread.thread % sim::kWarpSize;
  const sim::Frame* frame = nullptr;
  const sim::Op* op = nullptr;
  // The running strand's own entry is out of date, but those that left it come later in the list.
  for (const sim::Strand& strand : warp.strands) {
    if (!sim::has_lane(strand.lanes, lane)) continue;
    frame = strand.frame;
    op = strand.state == sim::Strand::State::kRunnable ? strand.next : &strand.waiting_at();
  }
  const bool is_running =
      cursor_ != nullptr && &cursor_->warp == &warp && sim::has_lane(cursor_->lanes, lane);
  if (is_running) {
    frame = cursor_->frame;
    op = op_;
  }
  if (frame == nullptr) return nullptr;

  auto image = std::make_shared<ThreadImage>(
      ThreadImage{thread, warp.first_serial + lane, block.serial, block.task->launch(),
                  block.task->arguments_written, std::vector<FrameImage>(frame->depth + 1)});
  for (; frame != nullptr; op = frame->call, frame = frame->caller)
    image->frames[frame->depth] = image_of(*frame, *op, lane);
  if (is_running && point_ != nullptr && point_->may_stop)
    image->frames.back().position = point_->position;
  return image;
}

const sim::Block* Threads::block_numbered(std::uint32_t serial) const {
  for (const auto& [key, block] : blocks_) {
    if (sim::owned_by(sim::Window::kShared, block->serial) ==
        sim::owned_by(sim::Window::kShared, serial)) {
      return block;
    }
  }
  return nullptr;
}

std::vector<sim::ThreadId> Threads::live(std::size_t most) const {
  std::vector<sim::ThreadId> threads;
  for (const auto& [key, block] : blocks_) {
    for (const sim::Warp& warp : block->warps) {
      for (const unsigned lane : sim::EachLane(warp.block == block ? warp.live : 0)) {
        if (has_ended_ || threads.size() == most) return threads;
        threads.push_back(thread_of(warp, lane).id());
      }
    }
  }
  return threads;
}

}  // namespace cdplab::debug
