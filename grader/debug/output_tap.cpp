#include "debug/output_tap.hpp"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/errors.hpp"
#include "model/job.hpp"

namespace cdplab::debug {
namespace {

int open_other_end(int terminal) {
  std::array<char, 64> name{};
  const bool is_ready =
      unlockpt(terminal) == 0 && ptsname_r(terminal, name.data(), name.size()) == 0;
  const int other = is_ready ? open(name.data(), O_WRONLY | O_NOCTTY | O_CLOEXEC) : -1;
  if (other < 0) throw CannotJudge("there is no pseudo-terminal for the program's output");
  return other;
}

}  // namespace

OutputTap::OutputTap()
    : reader_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)),
      writer_(open_other_end(reader_.number())) {
  termios mode{};
  tcgetattr(descriptor(), &mode);
  cfmakeraw(&mode);
  tcsetattr(descriptor(), TCSANOW, &mode);
}

void OutputTap::drain(std::string& text) const {
  constexpr int kMostReads = 4096;  // A program may print for ever.
  std::array<char, 4096> bytes{};
  for (int reads = 0; reads < kMostReads; ++reads) {
    const ssize_t count = read(reader_.number(), bytes.data(), bytes.size());
    if (count <= 0) return;
    if (text.size() < WorkLimits().output_bytes) text.append(bytes.data(), std::size_t(count));
  }
}

}  // namespace cdplab::debug
