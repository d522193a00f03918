/// @file
/// `arrays`: the named arrays end as the reference left them.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "course/cases.hpp"
#include "grade/check.hpp"
#include "grade/work_done.hpp"

namespace cdplab::grade {
namespace {

bool is_unset(const ArrayResult& array, std::uint32_t number) {
  return std::ranges::binary_search(array.uninitialized, number);
}

class ArraysCheck : public Check {
 public:
  ArraysCheck(const course::Settings& settings, const course::Lab& lab) {
    settings.allow_only({"arrays", "tolerance", "relative_tolerance"});
    for (const std::string& name : settings.texts("arrays")) {
      const course::Parameter* array = lab.parameter(name);
      if (array == nullptr || !array->is_array) {
        settings.fail("arrays", fmt::format("{} has no pointer parameter `{}`", lab.kernel, name));
      }
      arrays_.push_back(*array);
    }
    if (arrays_.empty()) settings.fail("arrays", "name the arrays to compare: arrays = [\"data\"]");
    tolerance_ = course::read_tolerance(settings);
  }

  [[nodiscard]] std::string criterion() const override { return course::kResultCriterion; }

  void prepare(Job& job) const override {
    for (const course::Parameter& array : arrays_) job.arrays[array.array].is_output = true;
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    Findings findings;
    for (const course::Parameter& array : arrays_) {
      const std::vector<std::uint32_t> wrong = wrong_numbers(evidence, array);
      if (wrong.empty()) continue;
      if (findings.empty()) findings.push_back(first_difference(evidence, array, wrong.front()));
      findings.front().notes.push_back(list_differences(evidence, array, wrong));
    }
    return findings;
  }

  [[nodiscard]] std::optional<double> work_done(const Evidence& evidence,
                                                bool is_right) const override {
    return work_in_arrays(evidence, arrays_, is_right);
  }

  [[nodiscard]] Findings judge_on_card(const Evidence& evidence) const override {
    return judge(evidence);
  }

  [[nodiscard]] std::vector<std::uint32_t> wrong_elements(const Evidence& evidence,
                                                          std::size_t index) const override {
    const auto array = std::ranges::find(arrays_, index, &course::Parameter::array);
    if (array == arrays_.end()) return {};
    std::vector<std::uint32_t> wrong = wrong_numbers(evidence, *array);
    for (std::uint32_t& number : wrong) number = element_holding(*array, number);
    wrong.erase(std::unique(wrong.begin(), wrong.end()), wrong.end());
    return wrong;
  }

 private:
  [[nodiscard]] std::vector<std::uint32_t> wrong_numbers(const Evidence& evidence,
                                                         const course::Parameter& array) const {
    const ArrayResult& got = evidence.run.arrays.at(array.array);
    const ArrayResult& wanted = evidence.expected.arrays.at(array.array);
    const course::ElementType& element = array.element;
    std::vector<std::uint32_t> wrong;
    if (got.bytes == wanted.bytes && got.uninitialized == wanted.uninitialized) return wrong;
    for (std::uint32_t at = 0; at < element.numbers_in(wanted.bytes); ++at) {
      if (is_unset(wanted, at)) continue;
      if (is_unset(got, at) ||
          !agree(evidence.of, element.field_of(at).type, element.bits_at(got.bytes, at),
                 element.bits_at(wanted.bytes, at))) {
        wrong.push_back(at);
      }
    }
    return wrong;
  }

  [[nodiscard]] bool agree(const course::Case& of, const course::NumberType& type,
                           std::uint64_t got_bits, std::uint64_t wanted_bits) const {
    if (got_bits == wanted_bits) return true;
    if (type.family != course::NumberType::Family::kFloat) return false;
    const double got = type.value_of(got_bits);
    const double wanted = type.value_of(wanted_bits);
    if (!std::isfinite(wanted)) return std::isnan(wanted) && std::isnan(got);
    const double absolute = of.tolerance.absolute.value_or(tolerance_.absolute.value_or(0));
    const double relative = of.tolerance.relative.value_or(tolerance_.relative.value_or(0));
    return std::abs(got - wanted) <= absolute + relative * std::abs(wanted);
  }

  static std::uint32_t element_holding(const course::Parameter& array, std::uint32_t number) {
    return std::uint32_t(number / array.element.fields.size());
  }

  static Element place_of(const Evidence& evidence, const course::Parameter& array,
                          std::uint32_t number) {
    return evidence.element(array, element_holding(array, number),
                            array.element.field_of(number).name);
  }

  static std::string value_text(const course::Parameter& array, const ArrayResult& content,
                                std::uint32_t number) {
    return is_unset(content, number) ? "not set" : array.element.text_at(content.bytes, number);
  }

  static Finding first_difference(const Evidence& evidence, const course::Parameter& array,
                                  std::uint32_t number) {
    const std::uint32_t element = element_holding(array, number);
    Finding finding{.kind = Kind::kWrongResult, .element = place_of(evidence, array, number)};
    finding.message = fmt::format("{} is {}, and should be {}", explain::describe(*finding.element),
                                  value_text(array, evidence.run.arrays[array.array], number),
                                  value_text(array, evidence.expected.arrays[array.array], number));
    const std::vector<ArrayAccess>& accesses = evidence.run.accesses;
    for (std::size_t at = accesses.size(); at-- > 0;) {
      const ArrayAccess& write = accesses[at];
      if (!write.is_write || write.array != array.array || write.element != element) continue;
      const bool is_last = finding.labels.empty();
      evidence.point(finding, write.site, write.thread,
                     is_last
                         ? "writes it last"
                         : fmt::format("makes it {} before that", array.type.text_of(write.value)));
      if (!is_last || !array.element.is_number()) break;
    }
    const Site by_host = evidence.run.arrays[array.array].host_wrote_at;
    if (finding.labels.empty() && by_host != 0) {
      finding.labels = {evidence.label(by_host, "the host writes " + array.name + " here")};
    }
    if (finding.labels.empty()) {
      finding.notes.emplace_back(evidence.run.has_host_entry
                                     ? "nothing writes or copies that element"
                                     : "no thread writes that element");
    }
    return finding;
  }

  static std::string list_differences(const Evidence& evidence, const course::Parameter& array,
                                      const std::vector<std::uint32_t>& wrong) {
    constexpr std::size_t kListed = 4;
    const ArrayResult& wanted = evidence.expected.arrays[array.array];
    std::string text = fmt::format("{} is wrong in {} of {}", array.name, wrong.size(),
                                   count_of(array.element.numbers_in(wanted.bytes),
                                            array.element.is_number() ? "element" : "number"));
    for (std::size_t index = 0; index < std::min(wrong.size(), kListed); ++index) {
      text += fmt::format("{} {} is {} (expected {})", index == 0 ? ":" : ",",
                          explain::describe_in_array(place_of(evidence, array, wrong[index])),
                          value_text(array, evidence.run.arrays[array.array], wrong[index]),
                          value_text(array, wanted, wrong[index]));
    }
    return wrong.size() > kListed ? text + ", ..." : text;
  }

  std::vector<course::Parameter> arrays_;
  course::Tolerance tolerance_;
};

}  // namespace

std::unique_ptr<Check> make_arrays_check(const course::Settings& settings, const course::Lab& lab) {
  return std::make_unique<ArraysCheck>(settings, lab);
}

}  // namespace cdplab::grade
