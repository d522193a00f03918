#include "base/child.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <thread>

#include "base/errors.hpp"
#include "base/interrupt.hpp"

namespace cdplab {
namespace {

[[noreturn]] void throw_errno(const char* action) {
  throw CannotJudge(fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

void set_soft_limit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

/// A fork inherits the sockets of its siblings, which would then never see them close.
void close_descriptors_except(const std::vector<int>& keep) {
  const Descriptor folder(open("/proc/self/fd", O_RDONLY | O_DIRECTORY));
  if (folder.number() < 0) throw_errno("list open files");
  alignas(dirent64) std::array<char, 4096> entries;
  for (long size = 0;
       (size = syscall(SYS_getdents64, folder.number(), entries.data(), entries.size())) > 0;) {
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const int number = int(std::strtol(entry->d_name, nullptr, 10));
      if (number <= STDERR_FILENO || number == folder.number()) continue;
      if (std::ranges::count(keep, number) == 0) close(number);
    }
  }
}

/// Has the kernel kill this process group when the other end closes. PR_SET_PDEATHSIG would spare
/// grandchildren, and would fire when only the thread that forked has ended.
void die_with(const Descriptor& lifeline) {
  setpgid(0, 0);
  fcntl(lifeline.number(), F_SETFD, 0);
  fcntl(lifeline.number(), F_SETOWN, -getpid());
  fcntl(lifeline.number(), F_SETSIG, SIGKILL);
  fcntl(lifeline.number(), F_SETFL, O_ASYNC);
}

[[noreturn]] void exit_after(const std::function<int()>& body) {
  try {
    _exit(body());
  } catch (...) {
    _exit(1);  // The stack above belongs to the parent.
  }
}

pid_t start_process(Child::Memory memory, const std::function<int()>& body) {
  // posix_spawn, which the linter would have, can set neither limits nor a lifeline.
  // NOLINTBEGIN(bugprone-unsafe-functions, clang-analyzer-*fork)
  const pid_t pid = memory == Child::Memory::kBorrowed ? vfork() : fork();
  if (pid == 0) exit_after(body);
  // NOLINTEND(bugprone-unsafe-functions, clang-analyzer-*fork)
  return pid;
}

/// Leaves the process unreaped, so that its id cannot be reused before its group is killed.
bool has_ended(pid_t pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

std::string Exit::describe() const {
  if (timed_out) return "ran out of time";
  if (signal != 0) return fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
  return fmt::format("exited with status {}", status);
}

Deadline::Deadline(Timeout timeout) {
  if (timeout != Timeout::zero()) end_ = std::chrono::steady_clock::now() + timeout;
}

bool Deadline::passed() const { return end_ && std::chrono::steady_clock::now() >= *end_; }

bool Deadline::wait_for(std::span<pollfd> descriptors) const {
  while (!passed()) {
    throw_if_interrupted();
    const auto now = std::chrono::steady_clock::now();
    const int wait = end_ ? std::max(0, int(std::chrono::ceil<Timeout>(*end_ - now).count())) : -1;
    const int ready = poll(descriptors.data(), descriptors.size(), wait);
    if (ready > 0) return true;
    if (ready < 0 && errno != EINTR) throw_errno("wait for a process");
  }
  return false;
}

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("connect to a process");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void limit_program(const ProcessLimits& limits) {
  if (limits.cpu_seconds != 0) {
    set_soft_limit(RLIMIT_CPU, limits.cpu_seconds);
    set_soft_limit(RLIMIT_CORE, 0);
  }
  if (limits.memory_bytes != 0) set_soft_limit(RLIMIT_AS, limits.memory_bytes);
  if (limits.file_bytes != 0) set_soft_limit(RLIMIT_FSIZE, limits.file_bytes);
}

void limit_from_now(ProcessLimits limits) {
  if (limits.cpu_seconds != 0) limits.cpu_seconds += std::clock() / CLOCKS_PER_SEC + 1;
  if (limits.memory_bytes != 0) {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    limits.memory_bytes += pages * getpagesize();
  }
  limit_program(limits);
}

Child::Child(const std::function<int()>& body, std::vector<int> keep, Group group, Memory memory)
    : group_(group) {
  auto [ours, theirs] = socket_pair();
  keep.push_back(theirs.number());
  std::fflush(nullptr);  // Or the child would inherit pending output and write it again.
  pid_ = start_process(memory, [&, &lifeline = theirs] {
    if (group == Group::kOwn) die_with(lifeline);
    close_descriptors_except(keep);
    return body();
  });
  if (pid_ < 0) throw_errno("start a process");
  if (group == Group::kOwn) setpgid(pid_, pid_);  // Whichever of the two runs first.
  lifeline_ = std::move(ours);
}

Child::~Child() { kill(); }

Exit Child::wait(const Deadline& deadline) {
  constexpr std::chrono::microseconds kLongestPause{1000};
  for (std::chrono::microseconds pause{50}; !exit_ && !has_ended(pid_);
       pause = std::min(2 * pause, kLongestPause)) {
    throw_if_interrupted();
    if (deadline.passed()) {
      kill();
      exit_->timed_out = true;
    }
    std::this_thread::sleep_for(pause);
  }
  return kill();
}

Exit Child::kill() {
  if (exit_) return *exit_;
  ::kill(group_ == Group::kOwn ? -pid_ : pid_, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0));
  exit_ = WIFSIGNALED(status) ? Exit{.status = 128 + WTERMSIG(status), .signal = WTERMSIG(status)}
                              : Exit{.status = WEXITSTATUS(status)};
  return *exit_;
}

}  // namespace cdplab
