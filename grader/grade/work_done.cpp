#include "grade/work_done.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

namespace cdplab::grade {
namespace {

/// One array as a run left it.
class FinalArray {
 public:
  FinalArray(const course::Parameter& parameter, const Array& before, const ArrayResult& after)
      : element_(parameter.element), before_(before), after_(after) {}

  [[nodiscard]] std::uint64_t bits(std::size_t number) const {
    return element_.bits_at(after_.bytes, number);
  }
  [[nodiscard]] bool has_changed(std::size_t number) const {
    if (std::ranges::binary_search(after_.made_by_host, number)) return false;
    if (before_.initialized) return bits(number) != element_.bits_at(before_.bytes, number);
    return !std::ranges::binary_search(after_.uninitialized, number);
  }

 private:
  const course::ElementType& element_;
  const Array& before_;
  const ArrayResult& after_;
};

/// In lower case. A line with no letters has the empty word.
std::vector<std::string> words_in(std::string_view line) {
  std::vector<std::string> words(1);
  for (const unsigned char letter : line) {
    if (std::isalpha(letter) != 0) {
      words.back() += char(std::tolower(letter));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.size() > 1 && words.back().empty()) words.pop_back();
  return words;
}

}  // namespace

std::optional<double> work_in_arrays(const Evidence& evidence,
                                     std::span<const course::Parameter> arrays, bool is_right) {
  const bool is_computed = evidence.run.work.array_reads > 0 || !evidence.expected.reads_arrays;
  const bool is_all_by_kernels = std::ranges::all_of(
      evidence.run.arrays, [](const ArrayResult& each) { return each.made_by_host.empty(); });
  double asked = 0;
  double done = 0;
  for (const course::Parameter& array : arrays) {
    if (!array.is_array || array.is_read_only) continue;
    const Array& before = evidence.of.job.arrays[array.array];
    const FinalArray wanted(array, before, evidence.expected.arrays.at(array.array));
    const FinalArray got(array, before, evidence.run.arrays.at(array.array));
    for (std::size_t number = 0; number < array.element.numbers_in(before.bytes); ++number) {
      if (!wanted.has_changed(number)) continue;
      if (is_right && is_all_by_kernels) return 1;
      ++asked;
      if (is_computed && got.has_changed(number)) ++done;
    }
  }
  return asked == 0 ? std::nullopt : std::optional(done / asked);
}

std::optional<double> work_in_lines(const Evidence& evidence, bool is_right) {
  const std::vector<std::string>& wanted = evidence.expected.lines;
  if (wanted.empty()) return std::nullopt;
  if (is_right) return 1;
  std::set<std::string> known;
  for (const std::string& line : wanted) {
    for (std::string& word : words_in(line)) known.insert(std::move(word));
  }
  const auto printed = std::size_t(std::ranges::count_if(evidence.lines, [&](const Line& line) {
    return std::ranges::any_of(words_in(line.text),
                               [&](const std::string& word) { return known.contains(word); });
  }));
  return double(std::min(printed, wanted.size())) / double(std::max(printed, wanted.size()));
}

}  // namespace cdplab::grade
