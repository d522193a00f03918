// Gives each fuzz target its seeds and past findings, as one test apiece.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iterator>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "target.hpp"

namespace cdplab::fuzz {
namespace {

namespace fs = std::filesystem;

std::string target_of(const fs::path& input) { return input.parent_path().filename(); }

std::vector<fs::path> kept_inputs() {
  const fs::path folder = fs::path(CDPLAB_SOURCE_DIR) / "grader/tests/fuzz/inputs";
  std::vector<fs::path> files;
  for (const fs::path& inputs : sorted_entries(folder)) {
    std::ranges::copy(sorted_entries(inputs), std::back_inserter(files));
  }
  return files;
}

std::string input_name(const testing::TestParamInfo<fs::path>& input) {
  std::string name = target_of(input.param) + "_" + input.param.filename().string();
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

class FuzzInput : public testing::TestWithParam<fs::path> {};

TEST_P(FuzzInput, BreaksNoProperty) {
  const std::string text = read_file(GetParam());
  // With no terminator behind them, so that a sanitizer sees a read past the end.
  const std::vector<char> bytes(text.begin(), text.end());
  EXPECT_NO_THROW(Target::all().at(target_of(GetParam()))->run({bytes.data(), bytes.size()}));
}

TEST(FuzzTargets, EachHasInputs) {
  const std::vector<fs::path> inputs = kept_inputs();
  for (const auto& [name, target] : Target::all()) {
    EXPECT_GT(std::ranges::count(inputs, name, target_of), 0) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Kept, FuzzInput, testing::ValuesIn(kept_inputs()), input_name);

}  // namespace
}  // namespace cdplab::fuzz
