// Lines of inline PTX in a sound module. They change a line at a time, so that nearly all run.
#include "target.hpp"
#include "tests/analysis/random_ptx.hpp"

namespace cdplab::inline_ptx {
namespace {

void try_instructions(std::string_view input) {
  Setting setting = setting_number(input.size());
  setting.limits.steps = 2000;
  run_module(module_round(input), setting);
}

std::vector<std::string> change_a_line(std::vector<std::string> lines, unsigned seed) {
  RandomPtx random(seed);
  const auto anywhere_before = [&](std::size_t bound) {
    return lines.begin() + std::ptrdiff_t(random.below(bound));
  };
  if (!lines.empty() && random.below(2) == 0) lines.erase(anywhere_before(lines.size()));
  if (random.below(4) != 0) lines.insert(anywhere_before(lines.size() + 1), random.line());
  return lines;
}

const fuzz::Target kInstructionsTarget("instructions", try_instructions, change_a_line);

}  // namespace
}  // namespace cdplab::inline_ptx
