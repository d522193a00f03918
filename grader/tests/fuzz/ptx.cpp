// Any text as a module: it is refused as not to be judged, or its kernel runs within the limits.
#include "target.hpp"
#include "tests/analysis/inline_ptx.hpp"

namespace cdplab::inline_ptx {
namespace {

void try_ptx(std::string_view input) {
  Setting setting = setting_number(input.size());
  setting.limits.steps = 2000;
  run_module(input, setting);
}

const fuzz::Target kPtxTarget("ptx", try_ptx);

}  // namespace
}  // namespace cdplab::inline_ptx
