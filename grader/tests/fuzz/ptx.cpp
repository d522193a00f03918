// Any text as a module: it is refused as not to be judged, or its kernel runs within the limits.
#include "target.hpp"
#include "tests/analysis/inline_ptx.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace inline_ptx = cdplab::inline_ptx;
  inline_ptx::Setting setting = inline_ptx::setting_number(size);
  setting.limits.steps = 2000;
  inline_ptx::run_module(cdplab::fuzz::as_text(data, size), setting);
  return 0;
}
