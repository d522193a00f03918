/// @file
/// Lets a command tidy up and report when it is told to end.
#pragma once

#include <atomic>
#include <csignal>

namespace cdplab {

/// No std::exception, so that nothing takes it for a failure on its way out.
struct Interrupted {
  int signal = 0;
};

inline std::atomic<int> pending_interrupt = 0;

/// From now on Ctrl-C, a kill or a hang-up only makes throw_if_interrupted() throw. Every wait for
/// another process calls that. A second signal of one kind ends the process at once.
inline void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { pending_interrupt = signal; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction old {};
    // As after `nohup`, an ignored signal stays so.
    if (sigaction(signal, nullptr, &old) == 0 && old.sa_handler != SIG_IGN) {
      sigaction(signal, &action, nullptr);
    }
  }
}

inline void throw_if_interrupted() {
  if (const int signal = pending_interrupt; signal != 0) throw Interrupted{signal};
}

}  // namespace cdplab
