// Usage: planted BUG
// Makes one mistake in a worker that is as cut off as the compiler's, and then carries on.
#include <unistd.h>

#include <climits>
#include <string_view>

#include "base/worker.hpp"
#include "compile/sandbox.hpp"

namespace {

void make_mistake(std::string_view bug) {
  volatile int one = 1;
  int* volatile block = new int[1];
  if (bug == "overflow") block[one] = 0;
  if (bug == "undefined") one = INT_MAX + one;
  if (bug != "leak") delete[] block;
  block = nullptr;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  using namespace cdplab;
  if (std::string_view(argv[1]) == "leak") {
    // Workers end without a leak check. Several, since a stale register may hide one.
    for (int i = 0; i < 10; ++i) make_mistake(argv[1]);
    return 0;
  }
  const compile::Toolkit toolkit = compile::find_toolkit();
  const compile::Sandbox sandbox(compile::choose_sandbox(toolkit, {}).method, toolkit);
  Worker worker([&](Channel& /*channel*/) {
    close(STDERR_FILENO);
    limit_from_now({.cpu_seconds = 10, .memory_bytes = 256 << 20});
    if (sandbox.can_be_entered()) sandbox.enter();
    make_mistake(argv[1]);
  });
  return int(worker.receive().has_value());
}
