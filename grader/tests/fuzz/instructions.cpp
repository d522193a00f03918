// Lines of inline PTX in a sound module. They change a line at a time, so that nearly all run.
#include <sstream>

#include "target.hpp"
#include "tests/analysis/random_ptx.hpp"

namespace inline_ptx = cdplab::inline_ptx;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inline_ptx::Setting setting = inline_ptx::setting_number(size);
  setting.limits.steps = 2000;
  inline_ptx::run_module(inline_ptx::module_round(cdplab::fuzz::as_text(data, size)), setting);
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  inline_ptx::RandomPtx random(seed);
  std::vector<std::string> lines;
  std::istringstream input{std::string(cdplab::fuzz::as_text(data, size))};
  for (std::string line; std::getline(input, line);) lines.push_back(line);
  const auto anywhere_before = [&](std::size_t bound) {
    return lines.begin() + std::ptrdiff_t(random.below(bound));
  };
  if (!lines.empty() && random.below(2) == 0) lines.erase(anywhere_before(lines.size()));
  if (random.below(4) != 0) lines.insert(anywhere_before(lines.size() + 1), random.line());

  std::string text;
  for (const std::string& line : lines) {
    if (text.size() + line.size() < most) text.append(line).push_back('\n');
  }
  std::ranges::copy(text, data);
  return text.size();
}
