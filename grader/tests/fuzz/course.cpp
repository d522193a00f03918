// A lab.toml, a form feed and a course file: refused with a reason, or marks can be made from them.
#include <cmath>
#include <cstring>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cohort/policy.hpp"
#include "target.hpp"

namespace cdplab {
namespace {

using fuzz::require;

/// Arrays of up to four million elements are allowed, and would only slow the search.
bool may_be_large(const std::string& text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t digits = std::strspn(&text[at], "0123456789_");
    if (digits > 4 && digits < 8) return true;
    at += digits;
  }
  return false;
}

void check_lab(const course::Lab& lab) {
  double weights = 0;
  for (const course::Weight& weight : lab.weights) weights += weight.share;
  require(lab.points > 0 && weights > 0 && std::isfinite(lab.points * weights * 100),
          "a mark can be computed");
  for (const course::Case& one : lab.cases) {
    const Job& job = one.job;
    require(job.arguments.size() == lab.parameters.size(), "each parameter has an argument");
    require(job.grid.volume() > 0 && job.block.volume() > 0, "a case has threads");
    require(
        job.limits.pending_launches > 0 && job.limits.stack_bytes > 0 && job.work_limits.grids > 0,
        "no limit wraps around");
  }
}

void check_course(const std::filesystem::path& root) {
  const course::Course course({.root = root});
  const std::vector<course::Lab> labs = course.load_all();
  check_lab(labs.at(0));
  for (const cohort::Override& entry : cohort::read_policy(course, labs).overrides) {
    require(entry.score >= 0 && entry.score <= labs[0].points, "an override is a possible mark");
  }
}

void try_course(std::string_view input) {
  static const TemporaryFolder root;
  const lms::Words parts = lms::split(input, '\f');
  if (may_be_large(parts.front())) return;
  write_file(root.path() / "labs/04_dfs/lab.toml", parts.front());
  write_file(root.path() / "course.toml", parts.size() > 1 ? parts.back() : "format = 1");
  try {
    check_course(root.path());
  } catch (const InputError& error) {
    require(std::strstr(error.what(), ".toml:") != nullptr, "a refusal names its file");
  }
}

const fuzz::Target kCourseTarget("course", try_course);

}  // namespace
}  // namespace cdplab
