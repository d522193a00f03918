// Data files of cases: each is read into as many numbers as its shape says, or refused by name.
#include "course/data_file.hpp"

#include "base/errors.hpp"
#include "target.hpp"

namespace cdplab::course {
namespace {

void try_data_file(std::string_view input) {
  using fuzz::require;
  const FoundFile file{"data", std::string(input)};
  for (const auto read : {read_npy, read_number_text}) {
    try {
      const Values values = read(file);
      std::size_t count = 1;
      for (const std::uint32_t extent : values.shape) count *= extent;
      require(values.shape.empty() || count == values.numbers.size(), "the shape fits the numbers");
      require(values.numbers.size() <= input.size(), "each number takes at least a byte");
    } catch (const InputError& error) {
      require(std::string_view(error.what()).starts_with("data:"), "a refusal names the file");
    }
  }
}

const fuzz::Target kDataFileTarget("data_file", try_data_file);

}  // namespace
}  // namespace cdplab::course
