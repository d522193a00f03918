#include "execute/status_line.hpp"

#include <gmock/gmock.h>

#include <cstdio>
#include <cstdlib>

#include "tests/analysis/probe.hpp"

namespace cdplab::execute {
namespace {

std::string status_of(const probe::Kernel& kernel, std::chrono::milliseconds patience) {
  char* text = nullptr;
  std::size_t size = 0;
  std::FILE* terminal = open_memstream(&text, &size);
  show_status_on(terminal, patience);
  std::ignore = kernel.run(kernel.job({4}, {32}));
  show_status_on(nullptr);
  std::fclose(terminal);
  std::string shown(text, size);
  std::free(text);
  return shown;
}

TEST(StatusLine, NamesTheKernelAfterAWaitAndIsGoneAtTheEnd) {
  const probe::Kernel kernel("int sum = 0; for (int i = 0; i < 1000; ++i) sum += i;");
  EXPECT_EQ(status_of(kernel, std::chrono::hours(1)), "");
  const std::string shown = status_of(kernel, {});
  EXPECT_THAT(shown, testing::ContainsRegex("running [a-z_]+: [0-9]+% of its blocks done"));
  EXPECT_THAT(shown, testing::EndsWith("\r\x1b[K"));
}

}  // namespace
}  // namespace cdplab::execute
