/// @file
/// A forked process under limits, which dies with its owner. process.hpp and worker.hpp use it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/descriptor.hpp"

struct pollfd;

namespace cdplab {

/// 0 means no limit. Each also binds, one by one, the processes that the child starts.
struct ProcessLimits {
  unsigned cpu_seconds = 0;        ///< Past it comes SIGXCPU.
  std::uint64_t memory_bytes = 0;  ///< Address space. Past it, allocations fail.
  std::uint64_t file_bytes = 0;    ///< The size of a written file. Past it comes SIGXFSZ.
};

/// How a process ended.
struct Exit {
  int status = 0;          ///< As a shell has it: the exit status, or 128 plus the signal.
  int signal = 0;          ///< 0 unless a signal ended it.
  bool timed_out = false;  ///< It was killed at its wall-clock limit.

  [[nodiscard]] bool succeeded() const { return status == 0 && !timed_out; }
  /// Such as `exited with status 2`, to follow the program's name.
  [[nodiscard]] std::string describe() const;
};

/// Wall-clock time; zero means no limit.
using Timeout = std::chrono::milliseconds;

class Deadline {
 public:
  explicit Deadline(Timeout timeout);

  /// As `poll`, but false once the time is up.
  [[nodiscard]] bool wait_for(std::span<pollfd> descriptors) const;
  [[nodiscard]] bool passed() const;

 private:
  std::optional<std::chrono::steady_clock::time_point> end_;
};

/// Two connected sockets. Unlike a pipe's, a write to one can fail without raising SIGPIPE.
[[nodiscard]] std::pair<Descriptor, Descriptor> socket_pair();

/// The list that `exec` takes. It points into @p words.
[[nodiscard]] std::vector<char*> pointers_to(const std::vector<std::string>& words);

/// Binds the calling process, and the program that it is about to become.
void limit_program(const ProcessLimits& limits);

/// Binds the calling process to this much CPU time and memory beyond what it has used so far, so
/// that a long-lived worker can renew its limits for each request.
void limit_from_now(ProcessLimits limits);

class Child {
 public:
  enum class Group {
    kOwn,     ///< It and all that it starts are killed together, also when this process dies.
    kShared,  ///< It stays in our process group, so it can use the terminal.
  };

  enum class Memory {
    kCopied,
    /// For a body that only makes system calls and then execs. The caller waits until it has, and
    /// is spared the copying of its page tables and a fault at its next write to each page.
    kBorrowed,
  };

  /// Forks, and exits with what @p body returns, or 1 if it throws. Where other threads run, the
  /// body must not allocate: one of them may have held the allocator's lock at the fork.
  /// @param keep The descriptors that stay open in the child, besides the standard three.
  /// @throws CannotJudge if no process can be started.
  Child(const std::function<int()>& body, std::vector<int> keep, Group group = Group::kOwn,
        Memory memory = Memory::kCopied);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  [[nodiscard]] pid_t id() const { return pid_; }

  /// Waits for it to end, or kills it at the deadline. Later calls give the same answer.
  Exit wait(const Deadline& deadline);
  /// As wait(), but kills it at once if it is still running.
  Exit kill();

 private:
  pid_t pid_;
  Group group_;
  Descriptor lifeline_;
  std::optional<Exit> exit_;
};

}  // namespace cdplab
