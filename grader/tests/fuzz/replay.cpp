// Stands in for libFuzzer: gives a target each of its seeds and past findings, as one test apiece.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "target.hpp"

namespace cdplab::fuzz {
namespace {

namespace fs = std::filesystem;

/// The program is named after its target, and so is the folder.
std::vector<fs::path> inputs() {
  const fs::path folder = fs::path(CDPLAB_SOURCE_DIR) / "grader/tests/fuzz/inputs";
  std::vector<fs::path> files(fs::directory_iterator(folder / program_invocation_short_name), {});
  std::ranges::sort(files);
  return files;
}

std::string test_name(const testing::TestParamInfo<fs::path>& input) {
  std::string name = input.param.filename();
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

class Input : public testing::TestWithParam<fs::path> {};

TEST_P(Input, BreaksNoProperty) {
  const std::string text = read_file(GetParam());
  // With no terminator behind them, so that a sanitizer sees a read past the end.
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  EXPECT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size()));
}

INSTANTIATE_TEST_SUITE_P(Kept, Input, testing::ValuesIn(inputs()), test_name);

}  // namespace
}  // namespace cdplab::fuzz
