#include "cudart/runtime/watchdog.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "cudart/runtime/call.hpp"

namespace cdplab::cudart {
namespace {

// Work that runs by itself hides a missing wait. So a host with no sign of a way to wait is taken
// to be only slow, and the speed of the machine does not decide its verdict.
constexpr int kSecondsForSlowHost = 60;

[[noreturn]] void keep_watch() {
  std::uint64_t calls_seen = 0;
  int silent_seconds = 0;
  while (true) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
    api("the wait for the GPU", [&](Call& call) {
      Session& session = call.session();
      // This call counts too.
      const bool is_silent = std::exchange(calls_seen, session.calls) + 1 == session.calls;
      silent_seconds = is_silent ? silent_seconds + 1 : 0;
      Context* context = session.existing_context();
      if (context == nullptr || context->queue.is_idle()) return;
      if (silent_seconds < (session.may_wait_unseen() ? 1 : kSecondsForSlowHost)) return;
      if (session.may_poll()) context->early_access.forget_accesses();
      session.run_ahead();
    });
  }
}

}  // namespace

void start_watchdog() {
  static bool is_started = false;
  if (!std::exchange(is_started, true)) std::thread(keep_watch).detach();
}

}  // namespace cdplab::cudart
