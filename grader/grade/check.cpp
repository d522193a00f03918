#include "grade/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "grade/work_done.hpp"

namespace cdplab::grade {

using course::Lab;
using course::Settings;

std::unique_ptr<Check> make_arrays_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_block_lines_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_child_per_long_row_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_children_only_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_depth_limit_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_greetings_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_greetings_first_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_launch_count_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_launch_tree_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_one_child_per_element_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_one_node_per_grid_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_one_part_per_grid_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_one_step_per_grid_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_one_writer_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_output_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_read_only_check();
std::unique_ptr<Check> make_reads_per_thread_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_siblings_overlap_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_splits_ranges_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_stage_order_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_subdivision_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_uses_heap_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_written_in_stream_check(const Settings& settings, const Lab& lab);

namespace {

CheckMaker maker_for(const course::CheckUse& use) {
  static const std::map<std::string, CheckMaker> kMakers = {
      {"arrays", make_arrays_check},
      {"block-lines", make_block_lines_check},
      {"child-per-long-row", make_child_per_long_row_check},
      {"children-only", make_children_only_check},
      {"depth-limit", make_depth_limit_check},
      {"greetings", make_greetings_check},
      {"greetings-first", make_greetings_first_check},
      {"launch-count", make_launch_count_check},
      {"launch-tree", make_launch_tree_check},
      {"one-child-per-element", make_one_child_per_element_check},
      {"one-node-per-grid", make_one_node_per_grid_check},
      {"one-part-per-grid", make_one_part_per_grid_check},
      {"one-step-per-grid", make_one_step_per_grid_check},
      {"one-writer", make_one_writer_check},
      {"output", make_output_check},
      {"reads-per-thread", make_reads_per_thread_check},
      {"siblings-overlap", make_siblings_overlap_check},
      {"splits-ranges", make_splits_ranges_check},
      {"stage-order", make_stage_order_check},
      {"subdivision", make_subdivision_check},
      {"uses-heap", make_uses_heap_check},
      {"written-in-stream", make_written_in_stream_check},
  };
  if (const auto found = kMakers.find(use.name); found != kMakers.end()) return found->second;
  std::string known;
  for (const auto& entry : kMakers) known += (known.empty() ? "" : ", ") + entry.first;
  use.settings.fail("use", fmt::format("there is no check \"{}\"; there are {}", use.name, known));
}

const course::Parameter& parameter_setting(const Settings& settings, std::string_view key,
                                           const Lab& lab, bool is_array) {
  const std::string name = settings.text(key);
  const course::Parameter* found = lab.parameter(name);
  if (found != nullptr && found->is_array == is_array) return *found;
  settings.fail(key, fmt::format("{} has no {} parameter `{}`", lab.kernel,
                                 is_array ? "pointer" : "scalar", name));
}

}  // namespace

std::vector<NamedCheck> make_checks(const Lab& lab) {
  std::vector<NamedCheck> checks;
  for (const course::CheckUse& use : lab.checks) {
    std::unique_ptr<Check> check = maker_for(use)(use.settings, lab);
    std::string criterion = use.criterion.empty() ? check->criterion() : use.criterion;
    checks.push_back({use.name, std::move(criterion), std::move(check)});
  }
  checks.push_back({"read-only", course::kSafetyCriterion, make_read_only_check()});
  return checks;
}

std::optional<double> Check::work_done(const Evidence& evidence, bool is_right) const {
  return judges_output() ? work_in_lines(evidence, is_right)
                         : work_in_arrays(evidence, evidence.lab.parameters, is_right);
}

std::vector<double> Evidence::input(const course::Parameter& array) const {
  const Bytes& bytes = of.job.arrays[array.array].bytes;
  std::vector<double> values(array.element.numbers_in(bytes));
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = array.element.value_at(bytes, index);
  }
  return values;
}

bool Evidence::changes_input(const ArrayAccess& write) const {
  const Array& input = of.job.arrays[write.array];
  if (!input.initialized) return true;
  const std::size_t start = write.element * input.element_bytes;
  // The access has only the first bytes of a wide element, so its end counts too.
  const std::size_t known = std::min(input.element_bytes, sizeof write.value);
  const std::size_t rest = input.element_bytes - known;
  return std::memcmp(&write.value, &input.bytes.at(start), known) != 0 ||
         (rest > 0 && std::memcmp(&run.arrays.at(write.array).bytes.at(start + known),
                                  &input.bytes[start + known], rest) != 0);
}

Label Evidence::label(Site site, std::string text) const {
  return {site < run.sites.size() ? run.sites[site] : SourceLocation{}, std::move(text)};
}

void Evidence::point(Finding& finding, Site site, const ThreadRef& thread,
                     std::string_view does) const {
  if (thread.grid == kHost) return;
  finding.labels.push_back(label(site, fmt::format("{} {}", who(thread), does)));
  finding.grids.push_back(thread.grid);
  if (finding.labels.size() == 1 && run.grids[thread.grid].depth > 0) {
    finding.notes.push_back("that grid's launch path: " +
                            describe_launch_path(run.grids, thread.grid));
  }
}

std::string Evidence::who(const ThreadRef& thread) const {
  return describe_thread(run.grids, thread);
}

const course::Parameter& array_setting(const Settings& settings, std::string_view key,
                                       const Lab& lab) {
  return parameter_setting(settings, key, lab, true);
}

const course::Parameter& scalar_setting(const Settings& settings, std::string_view key,
                                        const Lab& lab) {
  return parameter_setting(settings, key, lab, false);
}

std::string describe_shape(const Dim3& grid, const Dim3& block) {
  const auto extents = [](const Dim3& shape) {
    if (shape.z > 1) return fmt::format("({}, {}, {})", shape.x, shape.y, shape.z);
    return shape.y > 1 ? fmt::format("({}, {})", shape.x, shape.y) : std::to_string(shape.x);
  };
  return fmt::format("<<<{}, {}>>>", extents(grid), extents(block));
}

}  // namespace cdplab::grade
