// Data files of cases: each is read into as many numbers as its shape says, or refused by name.
#include "course/data_file.hpp"

#include "base/errors.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using cdplab::fuzz::require;
  const cdplab::course::FoundFile file{"data", std::string(cdplab::fuzz::as_text(data, size))};
  for (const auto read : {cdplab::course::read_npy, cdplab::course::read_number_text}) {
    try {
      const cdplab::course::Values values = read(file);
      std::size_t count = 1;
      for (const std::uint32_t extent : values.shape) count *= extent;
      require(values.shape.empty() || count == values.numbers.size(), "the shape fits the numbers");
      require(values.numbers.size() <= size, "each number takes at least a byte");
    } catch (const cdplab::InputError& error) {
      require(std::string_view(error.what()).starts_with("data:"), "a refusal names the file");
    }
  }
  return 0;
}
