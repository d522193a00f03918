// Hands libFuzzer the one target that this program is linked with.
#include <algorithm>
#include <cstdint>
#include <sstream>

#include "target.hpp"

namespace {

using cdplab::fuzz::Target;

const Target& the_target() { return *Target::all().begin()->second; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  the_target().run({reinterpret_cast<const char*>(data), size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                    unsigned seed) {
  if (the_target().mutate == nullptr) return LLVMFuzzerMutate(data, size, most);
  Target::Lines lines;
  std::istringstream input(std::string(data, data + size));
  for (std::string line; std::getline(input, line);) lines.push_back(line);
  std::string text;
  for (const std::string& line : the_target().mutate(lines, seed)) {
    if (text.size() + line.size() < most) text.append(line).push_back('\n');
  }
  std::ranges::copy(text, data);
  return text.size();
}
}
// NOLINTEND(readability-identifier-naming)
