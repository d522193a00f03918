// Part of every program of a sanitized build. It copies each report into one log, since cdplab
// outlives a child's crash on purpose, and a report could otherwise pass for "not graded".
// The log is mapped at the start: a sandboxed worker can open no file, and has closed the rest.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace {

constexpr std::size_t kLogBytes = std::size_t{1} << 20;

/// Zeros stand for the part that is still free.
char* shared_log = nullptr;

}  // namespace

// The link asks for this name, since the others here are already in the sanitizers' libraries.
extern "C" [[gnu::constructor, gnu::visibility("hidden")]] void map_sanitizer_log() {
  const char* chosen = std::getenv("CDPLAB_SANITIZER_LOG");
  const int file = open(chosen != nullptr ? chosen : CDPLAB_DEFAULT_LOG, O_RDWR | O_CREAT, 0666);
  if (file < 0 || ftruncate(file, kLogBytes) != 0) std::abort();
  void* pages = mmap(nullptr, kLogBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (pages == MAP_FAILED) std::abort();
  shared_log = static_cast<char*>(pages);
  close(file);
}

// NOLINTBEGIN(readability-identifier-naming)

extern "C" void __sanitizer_on_print(const char* text) {
  if (shared_log == nullptr) return;
  // Several processes may write at once, so each byte takes the first place that is free.
  for (std::size_t at = 0; *text != '\0' && at < kLogBytes; ++at) {
    if (shared_log[at] == '\0' && __sync_bool_compare_and_swap(shared_log + at, '\0', *text))
      ++text;
  }
}

// Workers limit their address space: malloc must be able to fail, and freed blocks count too.
extern "C" const char* __asan_default_options() {
  // Keeping a longer stack for each allocation would cost a fifth of the run.
  return "allocator_may_return_null=1:quarantine_size_mb=32:malloc_context_size=5";
}

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }

// NOLINTEND(readability-identifier-naming)
