#include "tests/report/html/samples.hpp"

#include <memory>
#include <numeric>

namespace cdplab::samples {
namespace {

Bytes int_bytes(const std::vector<int>& values) {
  return course::ElementType{}.encode(std::vector<double>(values.begin(), values.end()));
}

void add_array(grade::Result& result, grade::CaseDetail& detail, const IntArray& array) {
  const auto index = static_cast<std::uint32_t>(detail.job.arrays.size());
  result.parameters.push_back({.name = array.name, .is_array = true, .array = index});
  detail.job.arguments.emplace_back(ArrayArgument{index});
  detail.job.arrays.push_back({.name = array.name, .bytes = int_bytes(array.expected)});
  detail.expected.arrays.push_back({int_bytes(array.expected)});
  detail.runs[0].run.arrays.push_back({int_bytes(array.expected)});

  grade::ScheduleRun& failed = detail.runs[1];
  failed.run.arrays.push_back({int_bytes(array.actual)});
  failed.wrong_elements.emplace_back();
  for (std::uint32_t i = 0; i < array.actual.size(); ++i) {
    if (array.actual[i] == array.expected[i]) continue;
    failed.wrong_elements.back().push_back(i);
    const auto value = static_cast<std::uint32_t>(array.actual[i]);
    failed.run.accesses.push_back({index, i, true, {.grid = 2}, 1, value});
  }
}

grade::Result result_with(const std::vector<IntArray>& arrays, const Finding& finding) {
  grade::Result result{.lab = "sample",
                       .title = "Sample",
                       .file = "a.cu",
                       .status = grade::Status::kFailed,
                       .score = 7.5,
                       .max_score = 10,
                       .ran_on = {"simulator"},
                       .criteria = {{"result", 5, 5}, {"safety", 2.5, 5}},
                       .findings = {finding},
                       .source = "child<<<1, 1>>>(p);\r\n*p = 1;\r\n*q += 1;\r\n// " + kMarkup};
  const grade::ScheduleRun run{.run = tree_run(3, TreeShape::kWide)};
  grade::CaseDetail detail{.runs = {run, run}, .shown = 1};
  detail.runs[1].run.schedule = "children-first";
  detail.runs[1].run.findings = {finding};
  for (const IntArray& array : arrays) add_array(result, detail, array);
  result.parameters.push_back({.name = "n"});
  detail.job.arguments.emplace_back(int_bytes({4}));
  result.cases.push_back({.name = "small",
                          .status = grade::Status::kFailed,
                          .detail = std::make_shared<grade::CaseDetail>(std::move(detail))});
  return result;
}

}  // namespace

Run tree_run(std::uint32_t grids, TreeShape shape) {
  Run run{.schedule = "children-last", .sites = {{}, {"a.cu", 1}}};
  run.grids.push_back({.kernel = "parent", .block = {.x = 8, .y = 2}});
  for (std::uint32_t i = 1; i < grids; ++i) {
    const GridIndex parent = shape == TreeShape::kWide ? 0 : i - 1;
    run.grids.push_back({.kernel = "child",
                         .launcher = {.grid = parent, .thread = parent == 0 ? 9U : 0U},
                         .stream_kind = StreamKind::kFireAndForget,
                         .stream = i,
                         .launch_site = 1});
  }
  for (std::uint32_t i = 0; i < grids; ++i) {
    Grid& grid = run.grids[i];
    grid.launched_at = 3 * std::uint64_t{i} + 1;
    grid.started_at = grid.launched_at + 1;
    grid.exited_at = grid.completed_at = grid.launched_at + 2;
    run.output.push_back({.text = "from " + std::to_string(i) + "\n", .thread = {.grid = i}});
  }
  return run;
}

grade::Result failed_result(const std::vector<IntArray>& arrays) {
  return result_with(arrays, {.kind = Kind::kWrongResult, .message = "a value is wrong"});
}

grade::Result racy_result() {
  IntArray data{.name = "data", .expected = std::vector<int>(130)};
  std::iota(data.expected.begin(), data.expected.end(), 9000);
  data.actual = data.expected;
  data.actual[1] = data.actual[100] = -7;
  return result_with(
      {data}, {.kind = Kind::kRace,
               .message = kMarkup,
               .labels = {{{"a.cu", 2}, "the parent writes"}, {{"a.cu", 3}, "the child too"}},
               .notes = {"turned \xe2\x80\xae round \xe2\x80\xac and broken \xff"},
               .grids = {0, 2}});
}

}  // namespace cdplab::samples
