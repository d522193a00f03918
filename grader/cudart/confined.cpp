// The program that runs a lab's host code: `cdplab_confined DESCRIPTOR BYTES SECONDS`. The answer
// is a library in that open file, and is loaded only once the system calls are cut down to a list.

#include <linux/futex.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <initializer_list>

#include "cudart/entry.hpp"

namespace {

// Its own memory, signals, clocks and end. None of these takes a name or reaches another process.
constexpr std::initializer_list<const char*> kHarmless = {
    "brk",           "munmap",          "mremap",       "mprotect",
    "msync",         "rt_sigaction",    "rt_sigreturn", "rt_sigprocmask",
    "sigaltstack",   "restart_syscall", "time",         "gettimeofday",
    "clock_gettime", "clock_getres",    "times",        "getrusage",
    "nanosleep",     "clock_nanosleep", "pause",        "sched_yield",
    "getpid",        "gettid",          "getrandom",    "sched_getaffinity",
    "sysinfo",       "fstat",           "exit",         "exit_group"};

// The C library tries these by itself, and does without them.
constexpr std::initializer_list<const char*> kDeclined = {"ioctl", "statx",     "madvise",
                                                          "lseek", "prlimit64", "getrlimit"};

int confine(int socket, int answer) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_TRAP);
  if (filter == nullptr) return ENOSYS;
  int error = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL);
  const auto add = [&](std::uint32_t action, const char* name,
                       std::initializer_list<scmp_arg_cmp> conditions = {}) {
    if (error != 0) return;
    error = seccomp_rule_add_array(filter, action, seccomp_syscall_resolve_name(name),
                                   conditions.size(), conditions.begin());
  };
  const auto is = [](unsigned argument, scmp_datum_t value, scmp_datum_t mask = 0xffff'ffff) {
    return scmp_arg_cmp{argument, SCMP_CMP_MASKED_EQ, mask, value};
  };
  for (const char* name : kHarmless) add(SCMP_ACT_ALLOW, name);
  for (const char* name : kDeclined) add(SCMP_ACT_ERRNO(ENOSYS), name);
  for (const int file : {STDIN_FILENO, socket, answer}) add(SCMP_ACT_ALLOW, "read", {is(0, file)});
  for (const int file : {STDOUT_FILENO, STDERR_FILENO, socket}) {
    add(SCMP_ACT_ALLOW, "write", {is(0, file)});
    add(SCMP_ACT_ALLOW, "writev", {is(0, file)});
  }
  add(SCMP_ACT_ALLOW, "pread64", {is(0, answer)});
  add(SCMP_ACT_ALLOW, "close", {is(0, answer)});
  // Shared pages could outlive their addresses, and so escape the limit on memory.
  add(SCMP_ACT_ALLOW, "mmap", {is(3, MAP_PRIVATE, MAP_TYPE | MAP_HUGETLB | MAP_LOCKED)});
  for (const int operation : {FUTEX_WAIT, FUTEX_WAKE, FUTEX_WAIT_BITSET}) {
    add(SCMP_ACT_ALLOW, "futex", {is(1, operation, std::uint32_t(FUTEX_CMD_MASK))});
  }
  add(SCMP_ACT_ALLOW, "tgkill", {is(0, getpid()), is(2, SIGABRT)});
  return -(error != 0 ? error : seccomp_load(filter));
}

const char* name_of_call(int number) {
  const char* name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number);
  return name == nullptr ? "unknown" : name;
}

void require_limit(int resource, rlim_t value) {
  const rlimit limit{value, value};
  if (setrlimit(resource, &limit) != 0) _exit(1);
}

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = std::strtoull(words[2], nullptr, 10);
  require_limit(RLIMIT_AS, pages * getpagesize() + bytes);
  require_limit(RLIMIT_CPU, std::strtoull(words[3], nullptr, 10));
  require_limit(RLIMIT_CORE, 0);
  cdplab_run_entry(int(std::strtol(words[1], nullptr, 10)), confine, name_of_call);
}
