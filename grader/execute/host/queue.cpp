#include "execute/host/queue.hpp"

#include <utility>

namespace cdplab::execute::host {

Ticket Queue::enqueue(Lane lane, sim::Work work, Ticket after, const SourceLocation& where) {
  const bool is_legacy = lane.id == legacy_.id;
  std::vector<sim::TaskId> earlier;
  if (is_pending(after)) earlier.push_back(after.task);
  if (is_legacy) {
    for (const auto& [stream, end] : ends_) {
      if (end.is_blocking && stream != lane.id) earlier.push_back(end.task);
    }
  } else if (lane.is_blocking && last_in_legacy_) {
    earlier.push_back(*last_in_legacy_);
  }
  const sim::TaskId task = device_->enqueue(lane.id, std::move(work), earlier, where);
  if (is_legacy) {
    std::erase_if(ends_, [](const auto& end) { return end.second.is_blocking; });
  } else if (lane.is_blocking) {
    ends_.erase(legacy_.id);
  }
  ends_[lane.id] = {task, lane.is_blocking};
  if (is_legacy) last_in_legacy_ = task;
  ++queued_;
  return {task, epoch_};
}

std::vector<sim::TaskId> Queue::blocking_ends() const {
  std::vector<sim::TaskId> tasks;
  for (const auto& [stream, end] : ends_) {
    if (end.is_blocking) tasks.push_back(end.task);
  }
  return tasks;
}

void Queue::wait(Ticket ticket) {
  if (!is_pending(ticket)) return;
  std::erase_if(ends_, [&](const auto& end) { return end.second.task == ticket.task; });
  if (is_idle()) {
    wait_all();
  } else {
    device_->wait(ticket.task);
  }
}

void Queue::wait_all() {
  device_->wait_all();
  ends_.clear();
  last_in_legacy_.reset();
  ++epoch_;
  queued_ = 0;
}

}  // namespace cdplab::execute::host
