// However the program ends, its findings are handed over; and a crash gets an explanation.

#include <fmt/core.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>

#include "cudart/runtime/mapped_memory.hpp"
#include "cudart/runtime/session.hpp"
#include "sim/address.hpp"

namespace cdplab::cudart {
namespace {

using Stage = HostThread::Stage;

constexpr std::size_t kSignalStackBytes = std::size_t{8} << 20;
constexpr unsigned kSecondsAfterCrash = 120;

// A child that the program forks must not report in its place.
bool is_first_process() {
  static const pid_t first = getpid();
  return getpid() == first;
}

// The simulator is left alone if this thread was in the middle of it.
Stage stage_for_ending() { return std::max(this_host_thread().stage, Stage::kRuntime); }

void hand_over(int status) {
  if (!is_first_process()) return;
  const InStage inside(stage_for_ending());
  Session::get().finish(Outcome::End::kByProgram, status & 0xff);
}

// A device pointer is no valid host address, so the signal does not name it; a register does.
sim::Address faulting_address(const siginfo_t& signal, const ucontext_t& state) {
  const sim::Address named = address_of(signal.si_addr);
  std::array<sim::Address, 23> registers{};
  std::memcpy(registers.data(), &state.uc_mcontext, sizeof registers);
  for (const sim::Address value : registers) {
    const bool fits =
        signal.si_code == SI_KERNEL || named - sim::without_window(value) < page_bytes();
    if (sim::window_of(value) == sim::Window::kGlobal && fits) return value;
  }
  return named;
}

Finding explain_crash(Session& session, sim::Address address) {
  Finding finding{.kind = Kind::kOutOfBounds,
                  .labels = {{session.code().current_line(), "the program crashes here"}}};
  const Context* context = session.existing_context();
  const Block* block = context == nullptr ? nullptr : context->memory.origin(address);
  if (block != nullptr) finding.labels.push_back(block->label());
  if (sim::window_of(address) == sim::Window::kGlobal) {
    finding.message = fmt::format("host code uses {}, which is device memory",
                                  block == nullptr ? "a pointer's target" : block->describe());
    finding.why =
        "a pointer from cudaMalloc is an address on the GPU. The host may keep it and "
        "pass it on, but not follow it.";
    finding.fix =
        "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged. Free it "
        "with cudaFree, not free.";
  } else if (block != nullptr && block->is_freed) {
    finding.kind = Kind::kUseAfterFree;
    finding.message = fmt::format("host code uses {} after it was freed", block->describe());
    finding.why = "freed memory is taken from the host as well as from the GPU.";
    finding.fix = "free it after its last use.";
  } else if (this_host_thread().stage == Stage::kRuntime) {
    finding.message = fmt::format("{} is given a bad host pointer", this_host_thread().call);
    finding.why = "the call follows the pointer, to read its input or to store its answer.";
    finding.fix = "check each pointer. An answer needs the address of a variable: &d_a, not d_a.";
  } else {
    finding.message = "host code uses memory that it does not own";
    finding.why = "the pointer is null, stale or past its array, or the host's stack has run out.";
    finding.fix =
        "check the pointers and indices on this line. cudaDeviceReset() frees managed "
        "and pinned memory, and a very large array belongs on the heap.";
  }
  return finding;
}

// @return True if the access may simply be tried again.
bool handle_bad_access(const siginfo_t& signal, const ucontext_t& state) {
  const Stage stage = this_host_thread().stage;
  const InStage inside(stage_for_ending());
  Session& session = Session::get();
  const sim::Address address = faulting_address(signal, state);
  if (Context* context = session.existing_context()) {
    const bool is_users = stage == Stage::kProgram;
    const SourceLocation where = is_users ? session.code().current_line() : SourceLocation();
    if (context->early_access.on_trap(address, where)) return true;
    // Another thread may have opened the pages while this one waited for the lock.
    if (signal.si_code == SEGV_ACCERR && mapped_block(*context, address) != nullptr) return true;
  }
  if (stage == Stage::kSimulator) return false;
  this_host_thread().stage = stage;
  Finding finding = explain_crash(session, address);
  session.findings().add(std::move(finding));
  return false;
}

void blame_simulator(int number) {
  Session& session = Session::get();
  session.findings().add(
      {.kind = Kind::kGraderFault,
       .message = fmt::format("the simulator crashed with signal {}", number),
       .labels = {{session.code().current_line(), "while the host waited here"}},
       .why = "either host code has overwritten memory that is not its own, as a copy into too "
              "small an array does, or this is a fault of cdplab."});
  session.finish(Outcome::End::kCannotJudge, 128 + number);
}

// Little of this is safe in a signal handler, but the process is lost anyway.
void on_signal(int number, siginfo_t* signal, void* state) {
  const bool is_access = (number == SIGSEGV || number == SIGBUS) && signal->si_code > 0;
  if (is_access && handle_bad_access(*signal, *static_cast<ucontext_t*>(state))) return;
  std::signal(number, SIG_DFL);
  if (number != SIGPIPE) {
    // The crash may have come with the allocator's lock held.
    alarm(kSecondsAfterCrash);
    if (this_host_thread().stage == Stage::kSimulator) blame_simulator(number);
  }
  hand_over(128 + number);
  // A real crash loses buffered output, but it helps to see how far the program came.
  std::cout.flush();
  std::fflush(stdout);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

[[gnu::constructor]] void install_handlers() {
  is_first_process();
  on_exit([](int status, void* /*unused*/) { hand_over(status); }, nullptr);
  std::at_quick_exit([] { hand_over(0); });

  const stack_t stack{.ss_sp = mmap(nullptr, kSignalStackBytes, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                      .ss_size = kSignalStackBytes};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGPIPE}) {
    sigaction(number, &action, nullptr);
  }
}

}  // namespace
}  // namespace cdplab::cudart

// NOLINTBEGIN(readability-identifier-naming)

// The program's link sends `_exit` and `_Exit` here.
extern "C" [[noreturn]] void __wrap__exit(int status) {
  cdplab::cudart::hand_over(status);
  _exit(status);
}

extern "C" [[noreturn]] void __wrap__Exit(int status) { __wrap__exit(status); }

// This library's link sends the destructors of its own globals here, so that they never run: the
// simulator is still needed after the program's last destructor.
extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/,
                                   void* /*library*/) {
  return 0;
}

// NOLINTEND(readability-identifier-naming)
