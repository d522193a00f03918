/// @file
/// `one-writer`: a single grid changes an array, so results must be gathered first.

#include <fmt/core.h>

#include <set>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class OneWriter : public Check {
 public:
  OneWriter(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)) {}

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    std::set<GridIndex> writers;
    Breaches breaches(evidence);
    for (const Change& change : changes_of(evidence, array_)) {
      const bool is_new = writers.insert(change.grid()).second;
      if (!is_new || writers.size() == 1 || !breaches.is_first()) continue;
      breaches.describe(fmt::format("more than one grid changes {}", array_.name),
                        fmt::format("in this lab results are handed up from child to parent, and "
                                    "only one grid may change {}.",
                                    array_.name),
                        "give children somewhere else to leave their results, and add those up in "
                        "a kernel that runs after them.");
      breaches.point_at(*change.access, "writes it after another grid has");
    }
    return breaches.findings();
  }

 private:
  course::Parameter array_;
};

}  // namespace

std::unique_ptr<Check> make_one_writer_check(const course::Settings& settings,
                                             const course::Lab& lab) {
  settings.allow_only({"array"});
  return std::make_unique<OneWriter>(settings, lab);
}

}  // namespace cdplab::grade
