// The program that `cdplab run` builds knows nothing of sanitizers, yet it loads a sanitized
// runtime. ASan must come before the C library there, or it would see no allocation.
#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "cudart/protocol.hpp"

// NOLINTBEGIN(readability-identifier-naming)

extern "C" int __real_execvp(const char* program, char* const* words);

extern "C" int __wrap_execvp(const char* program, char* const* words) {
  Dl_info asan{};
  if (std::getenv(cdplab::cudart::kRunFolderVariable) != nullptr &&
      dladdr(dlsym(RTLD_DEFAULT, "__asan_init"), &asan) != 0) {
    // Found by its name, since LD_PRELOAD would split a path at its spaces.
    setenv("LD_LIBRARY_PATH", CDPLAB_HOOKS_FOLDER, 1);
    setenv("LD_PRELOAD", (std::string("libsanitizer_log.so:") + asan.dli_fname).c_str(), 1);
    // The sample programs leave their own memory to the end of the process.
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0", 1);
  }
  return __real_execvp(program, words);
}

// NOLINTEND(readability-identifier-naming)
