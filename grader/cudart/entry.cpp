#include "cudart/entry.hpp"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "cudart/link.hpp"
#include "cudart/user_code.hpp"

namespace cdplab::cudart {
namespace {

int unopened_answer = -1;
const char* (*system_call_name)(int) = nullptr;

// The result of a trapped system call, and its arguments.
auto& register_of(ucontext_t& state, int argument) {
#if defined(__aarch64__)
  return state.uc_mcontext.regs[argument < 0 ? 0 : argument];
#else
  constexpr std::array kRegisters = {REG_RAX, REG_RDI, REG_RSI, REG_RDX};
  return state.uc_mcontext.gregs[kRegisters[argument + 1]];
#endif
}

// The filter is in force before the answer is loaded, and lets no name of a file through. So the
// loader's one `open`, and `fstat` in the guise of `fstatat`, are done for them here. Nothing that
// this does depends on trust: it is under the filter too.
void on_forbidden_call(int /*signal*/, siginfo_t* call, void* context) {
  ucontext_t& state = *static_cast<ucontext_t*>(context);
  auto& result = register_of(state, -1);
  if (call->si_syscall == SYS_openat && unopened_answer >= 0) {
    result = std::exchange(unopened_answer, -1);
  } else if (call->si_syscall == SYS_newfstatat &&
             *reinterpret_cast<const char*>(register_of(state, 1)) == '\0') {
    result = syscall(SYS_fstat, register_of(state, 0), register_of(state, 2)) == 0 ? 0 : -errno;
  } else {
    ask({.ask = wire::Ask::kForbidden, .line = current_line()}, system_call_name(call->si_syscall));
    _exit(1);
  }
}

}  // namespace
}  // namespace cdplab::cudart

void cdplab_run_entry(int answer, int (*confine)(int socket, int answer),
                      const char* (*name_of_call)(int number)) {
  using namespace cdplab::cudart;
  using cdplab::wire::Ask;
  the_link.is_in_lab = true;
  unopened_answer = answer;
  system_call_name = name_of_call;
  struct sigaction action {};
  action.sa_sigaction = on_forbidden_call;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSYS, &action, nullptr);
  std::atexit([] { ask({.ask = Ask::kExit, .line = current_line()}); });

  set_answer_name(answer);
  if (const int error = confine(the_link.socket, answer); error != 0) {
    ask({.ask = Ask::kUnconfined, .number = std::uint32_t(error)});
  }
  ask({.ask = Ask::kLoading});
  void* library = dlopen(answer_name(), RTLD_NOW);
  void* entry = library == nullptr ? nullptr : dlsym(library, "cdplab_entry");
  if (entry == nullptr) {
    ask({.ask = Ask::kCannotLoad}, dlerror());
    _exit(1);
  }
  const std::uint64_t arguments = ask({.ask = Ask::kArguments});
  reinterpret_cast<void (*)(std::uint64_t)>(entry)(arguments);
  ask({.ask = Ask::kReturned});
  std::exit(0);
}
