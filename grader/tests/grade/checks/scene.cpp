#include "scene.hpp"

#include "course/scripts.hpp"

namespace cdplab::grade {

Scene::Scene() {
  lab_.kernel = "parent";
  lab_.cases = {{.name = "only"}};
  run_.grids = {{.kernel = "parent", .start = 0, .completion = 1}};
  run_.order = order_;
}

void Scene::array(const std::string& name, const std::vector<double>& values, bool initialized) {
  Job& job = lab_.cases[0].job;
  const Bytes bytes = course::ElementType().encode(values);
  lab_.parameters.push_back({.name = name, .is_array = true, .array = job.arrays.size()});
  job.arguments.emplace_back(ArrayArgument{job.arrays.size()});
  job.arrays.push_back({.name = name, .bytes = bytes, .initialized = initialized});
  expected_.arrays.push_back({.bytes = bytes});
  run_.arrays.push_back({.bytes = bytes, .uninitialized = {0}});
}

void Scene::scalar(const std::string& name, double value) {
  lab_.parameters.push_back({.name = name});
  lab_.cases[0].job.arguments.emplace_back(course::ElementType().encode({&value, 1}));
}

GridIndex Scene::launch(GridIndex parent, StreamKind kind) {
  const auto index = GridIndex(run_.grids.size());
  run_.grids.push_back({.kernel = "child",
                        .launcher = {.grid = parent},
                        .depth = run_.grids[parent].depth + 1,
                        .stream_kind = kind,
                        .stream = index,
                        .start = 2 * index,
                        .completion = 2 * index + 1});
  return index;
}

void Scene::share_stream(GridIndex one, GridIndex other) {
  run_.grids[other].stream = run_.grids[one].stream;
}

void Scene::order(GridIndex first, GridIndex second) {
  order_->pairs.emplace(run_.grids[first].completion, run_.grids[second].start);
}

void Scene::read(GridIndex grid, const std::string& name,
                 const std::vector<std::uint32_t>& elements, std::uint32_t thread) {
  for (const std::uint32_t element : elements) {
    run_.accesses.push_back({.array = std::uint32_t(lab_.parameter(name)->array),
                             .element = element,
                             .thread = {.grid = grid, .thread = thread}});
  }
}

void Scene::write(GridIndex grid, const std::string& name, std::uint32_t element,
                  std::uint32_t value) {
  run_.accesses.push_back({.array = std::uint32_t(lab_.parameter(name)->array),
                           .element = element,
                           .is_write = true,
                           .thread = {.grid = grid},
                           .value = value});
}

std::vector<std::string> Scene::judge(const std::string& check, const std::string& settings) const {
  course::Lab lab = lab_;
  lab.checks = {{.name = check, .settings = course::Settings::parse(settings, "lab.toml")}};
  course::find_scripts(lab);
  const std::unique_ptr<Check> made = std::move(make_checks(lab).front().check);

  Job job = lab.cases[0].job;
  made->prepare(job);
  Run run = run_;
  run.accesses.clear();
  for (const ArrayAccess& access : run_.accesses) {
    const Trace trace = job.arrays[access.array].trace;
    if (access.is_write || includes(trace, Trace::kFirstReads)) run.accesses.push_back(access);
    if (access.is_write || !includes(trace, Trace::kReaders)) continue;
    run.read_patterns.push_back(
        {access.array, access.thread, access.site, access.element, run.read_patterns.size()});
  }

  std::vector<std::string> messages;
  for (const Finding& finding : made->judge({lab, lab.cases[0], expected_, run})) {
    messages.push_back(finding.message);
    if (finding.repeats > 0) messages.back() += " (+" + std::to_string(finding.repeats) + ")";
  }
  return messages;
}

}  // namespace cdplab::grade
