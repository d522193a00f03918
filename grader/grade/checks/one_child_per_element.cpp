/// @file
/// `one-child-per-element`: the host's grid does its part of each element, and then a child that
/// changes no other element adds the rest. Writes that change nothing are left out.

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

struct ElementHistory {
  double value = 0;
  double handed_over = 0;  ///< Its value when a child first changed it.
  const ArrayAccess* by_parent = nullptr;
  const ArrayAccess* by_child = nullptr;
};

class OneChildPerElementCheck : public Check {
 public:
  OneChildPerElementCheck(const course::Settings& settings, const course::Lab& lab) {
    settings.allow_only({"array", "child_adds"});
    array_ = array_setting(settings, "array", lab);
    child_adds_ = double(settings.integer("child_adds"));
    if (child_adds_ == 0) settings.fail("child_adds", "a child that adds 0 cannot be seen at work");
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    std::vector<ElementHistory> elements;
    for (const double value : evidence.input(array_)) elements.push_back({.value = value});
    std::optional<Finding> finding = follow_writes(evidence, elements);
    for (std::uint32_t index = 0; !finding && index < elements.size(); ++index) {
      finding = judge_shares(evidence, index, elements[index]);
    }
    if (!finding) return {};
    finding->kind = Kind::kLaunchRule;
    finding->fix = fmt::format(
        "share the work as the lesson says: the parent grid does its part first, and then each "
        "element's own child adds {}.",
        child_adds_);
    return {*finding};
  }

 private:
  [[nodiscard]] std::string name_of(std::uint32_t element) const {
    return fmt::format("{}[{}]", array_.name, element);
  }

  [[nodiscard]] Finding clash(const Evidence& evidence, std::string message,
                              const ArrayAccess& later, const ArrayAccess& earlier) const {
    Finding finding{.message = std::move(message)};
    for (const ArrayAccess* write : {&later, &earlier}) {
      evidence.point(
          finding, write->site, write->thread,
          fmt::format("makes {} {}{}", name_of(write->element), array_.type.text_of(write->value),
                      write == &earlier ? " before that" : ""));
    }
    return finding;
  }

  std::optional<Finding> follow_writes(const Evidence& evidence,
                                       std::vector<ElementHistory>& elements) const {
    std::vector<const ArrayAccess*> first_change(evidence.run.grids.size());
    for (const ArrayAccess& write : evidence.run.accesses) {
      if (!write.is_write || write.array != array_.array) continue;
      ElementHistory& element = elements[write.element];
      const double before = std::exchange(element.value, array_.type.value_of(write.value));
      if (element.value == before) continue;

      const bool by_parent = evidence.run.grids[write.thread.grid].depth == 0;
      if (element.by_child != nullptr && element.by_child->thread.grid != write.thread.grid) {
        return clash(
            evidence,
            fmt::format("{} changes {} after its child has",
                        by_parent ? "the parent" : "a second child", name_of(write.element)),
            write, *element.by_child);
      }
      if (by_parent) {
        element.by_parent = &write;
        continue;
      }
      const ArrayAccess*& first = first_change[write.thread.grid];
      if (first != nullptr && first->element != write.element) {
        return clash(evidence, "one child grid changes more than one element", write, *first);
      }
      if (first == nullptr) element.handed_over = before;
      first = element.by_child = &write;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Finding> judge_shares(const Evidence& evidence, std::uint32_t index,
                                                    const ElementHistory& element) const {
    Finding finding;
    if (element.by_child == nullptr) {
      finding.message = fmt::format("no child changes {}", name_of(index));
    } else {
      // A wrong sum is for `arrays` to report, and should not cost marks twice.
      const Bytes& expected = evidence.expected.arrays[array_.array].bytes;
      const double wanted = array_.type.value_of(array_.type.bits_at(expected, index));
      if (element.value != wanted || element.handed_over == wanted - child_adds_) return {};
      finding.message = fmt::format("the parent leaves {} in {} for its child, and should leave {}",
                                    element.handed_over, name_of(index), wanted - child_adds_);
    }
    for (const ArrayAccess* write : {element.by_parent, element.by_child}) {
      if (write == nullptr) continue;
      evidence.point(finding, write->site, write->thread,
                     "makes it " + array_.type.text_of(write->value));
    }
    return finding;
  }

  course::Parameter array_;
  double child_adds_ = 0;
};

}  // namespace

std::unique_ptr<Check> make_one_child_per_element_check(const course::Settings& settings,
                                                        const course::Lab& lab) {
  return std::make_unique<OneChildPerElementCheck>(settings, lab);
}

}  // namespace cdplab::grade
