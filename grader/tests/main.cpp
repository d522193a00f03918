// Usage: suites [SOURCE...] [--gtest_FLAG...]
// Runs the tests that those source files define, which is how Meson runs one suite, or else all.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <string>

namespace {

/// A filter with each test of these files.
std::string tests_defined_in(std::span<char*> sources) {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  std::string names;
  for (int group = 0; group < all.total_test_suite_count(); ++group) {
    const testing::TestSuite& tests = *all.GetTestSuite(group);
    for (int index = 0; index < tests.total_test_count(); ++index) {
      const testing::TestInfo& test = *tests.GetTestInfo(index);
      const auto defines_it = [&](const char* source) {
        return std::filesystem::equivalent(source, test.file());
      };
      if (std::ranges::any_of(sources, defines_it)) {
        names += std::string(tests.name()) + "." + test.name() + ":";
      }
    }
  }
  return names;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  if (argc > 1) {
    std::string& filter = testing::GTEST_FLAG(filter);
    const std::string left_out = filter.substr(std::min(filter.find('-'), filter.size()));
    filter = tests_defined_in({argv + 1, argv + argc}) + left_out;
  }
  const int status = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? 1 : status;
}
