/// @file
/// Named, seeded makers of a case's arguments. Each has a file in `generators/`.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "course/settings.hpp"

namespace cdplab::course {

/// Unlike the standard distributions, it gives the same numbers with every library.
class Random {
 public:
  explicit Random(std::string_view seed);

  /// Both ends are included.
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most);
  [[nodiscard]] double real(double least, double most);

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[std::size_t(integer(0, std::int64_t(left) - 1))]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

/// The most elements that one array of a case may have.
inline constexpr std::int64_t kMaxElements = 1 << 22;

/// A scalar is one number. Numbers are converted to the type of the parameter that gets them.
struct Values {
  std::vector<double> numbers;
  bool initialized = true;           ///< If not, `numbers` only gives the length in elements.
  std::vector<std::uint32_t> shape;  ///< As they were laid out in rows, if they were.
};

/// Values by parameter name. A generator of a single array calls it kOnlyOutput.
using Generated = std::map<std::string, Values>;
inline constexpr const char* kOnlyOutput = "values";

struct FoundFile {
  std::string path;  ///< For messages.
  std::string content;
};

/// Looks for a file by name wherever the case may take one from.
using FileFinder = std::function<std::optional<FoundFile>(const std::string& name)>;

/// What a generator draws on, besides its settings.
struct Supplies {
  Random& random;
  const FileFinder& find_file;
  std::size_t fields = 1;               ///< The numbers in one element of the array to be made.
  std::optional<std::size_t> elements;  ///< Its length, if the lab gives its shape.

  /// How many numbers to make: for `count` elements, or else for those of the shape.
  [[nodiscard]] std::size_t count(const Settings& settings) const;
};

/// Reports bad settings through Settings::fail, and starts with Settings::allow_only.
///
/// A case uses one for one argument, as `arguments.data = { use = "random", count = 8 }`, or for
/// several, as `generate = { use = "graph", nodes = 8 }`. Then each output goes to the parameter of
/// its name, if there is one and `arguments` does not set it.
using Generator = Generated (*)(const Settings& settings, const Supplies& supplies);

/// Runs the generator that `use` names. That is a Lua file, or in the table in generator.cpp.
[[nodiscard]] Generated generate(const Settings& settings, const Supplies& supplies);

}  // namespace cdplab::course
