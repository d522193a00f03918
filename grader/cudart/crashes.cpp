#include "cudart/crashes.hpp"

#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "cudart/link.hpp"
#include "cudart/user_code.hpp"
#include "sim/address.hpp"

namespace cdplab::cudart {
namespace {

constexpr unsigned kSecondsToFlush = 5;

std::array<char, std::size_t{1} << 18> signal_stack;

// A device pointer is no valid host address, so the signal does not name it; a register does.
sim::Address faulting_address(const siginfo_t& signal, const ucontext_t& state) {
  const auto named = reinterpret_cast<sim::Address>(signal.si_addr);
  std::array<sim::Address, 23> registers{};
  std::memcpy(registers.data(), &state.uc_mcontext, sizeof registers);
  for (const sim::Address value : registers) {
    const bool fits = signal.si_code == SI_KERNEL ||
                      named - sim::without_window(value) < sim::Address(getpagesize());
    if (sim::window_of(value) == sim::Window::kGlobal && fits) return value;
  }
  return named;
}

// Little of this is safe in a signal handler, but the process is lost anyway.
void on_crash(int number, siginfo_t* signal, void* state) {
  std::signal(number, SIG_DFL);
  const bool is_access = (number == SIGSEGV || number == SIGBUS) && signal->si_code > 0;
  if (is_access || the_link.is_in_lab) {
    const wire::Request report{
        .ask = wire::Ask::kCrash,
        .number = std::uint32_t(number),
        .value = is_access ? faulting_address(*signal, *static_cast<ucontext_t*>(state)) : 0,
        .line = current_line()};
    tell(report);
  }
  // A real crash loses buffered output, but it helps to see how far the program came. Another
  // thread may hold the stream's lock.
  if (!the_link.is_in_lab) alarm(kSecondsToFlush);
  flush_streams();
  if (the_link.is_in_lab) _exit(1);
  std::raise(number);
}

}  // namespace

void report_crashes() {
  const stack_t stack{.ss_sp = signal_stack.data(), .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP}) {
    sigaction(number, &action, nullptr);
  }
}

}  // namespace cdplab::cudart
