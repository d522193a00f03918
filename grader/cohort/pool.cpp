#include "cohort/pool.hpp"

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <list>
#include <memory>
#include <vector>

#include "base/files.hpp"
#include "base/worker.hpp"

namespace cdplab::cohort {
namespace {

// Work is limited by counting it. This only ends a worker that hangs, and decides no mark.
constexpr Timeout kLongestTask = std::chrono::minutes(30);
constexpr Timeout kHangCheck = std::chrono::seconds(10);
constexpr char kReplyTag = '+';
constexpr char kFailureTag = '-';

struct Lane {
  /// Workers end by being killed, so their temporary files go where we can remove them.
  TemporaryFolder scratch;
  std::unique_ptr<Worker> worker;
  std::size_t task = 0;
  Deadline deadline{kLongestTask};
};

void serve_tasks(const Pool& pool, const TemporaryFolder& scratch, Channel& channel) {
  setenv("TMPDIR", scratch.path().c_str(), 1);
  while (const auto request = channel.receive()) {
    try {
      channel.send(kReplyTag + pool.work(std::stoul(*request)));
    } catch (const std::exception& error) {
      channel.send(kFailureTag + std::string(error.what()));
    }
  }
}

void start_task(const Pool& pool, Lane& lane, std::size_t task) {
  if (!lane.worker) {
    // The compilers may run as other users.
    permissions(lane.scratch.path(), std::filesystem::perms::others_exec,
                std::filesystem::perm_options::add);
    lane.worker = std::make_unique<Worker>(
        [&](Channel& channel) { serve_tasks(pool, lane.scratch, channel); });
  }
  lane.task = task;
  lane.deadline = Deadline(kLongestTask);
  lane.worker->channel().send(std::to_string(task));
}

// After a failure the worker's state is unknown, so the next task gets a new one.
void finish_task(const Pool& pool, Lane& lane, bool answered) {
  const std::optional<std::string> reply =
      lane.worker->receive(answered ? kLongestTask : Timeout(1));
  if (reply && reply->starts_with(kReplyTag)) return pool.done(lane.task, reply->substr(1));
  const std::string cause =
      reply ? reply->substr(1) : "its worker " + lane.worker->stop().describe();
  lane.worker.reset();
  pool.failed(lane.task, cause);
}

}  // namespace

void run_pool(const Pool& pool) {
  std::size_t next = 0;
  std::list<Lane> lanes(std::min<std::size_t>(pool.workers, pool.tasks));
  for (Lane& lane : lanes) start_task(pool, lane, next++);
  while (!lanes.empty()) {
    std::vector<pollfd> channels;
    for (Lane& lane : lanes) channels.push_back({lane.worker->channel().descriptor(), POLLIN, 0});
    (void)Deadline(kHangCheck).wait_for(channels);
    auto channel = channels.begin();
    for (Lane& lane : lanes) {
      const bool answered = (channel++)->revents != 0;
      if (!answered && !lane.deadline.passed()) continue;
      finish_task(pool, lane, answered);
      if (next == pool.tasks) lane.worker.reset();
      if (next < pool.tasks) start_task(pool, lane, next++);
    }
    lanes.remove_if([](const Lane& lane) { return !lane.worker; });
  }
}

}  // namespace cdplab::cohort
