#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <tuple>

#include "report/html/data.hpp"

namespace cdplab::report::html {
namespace {

struct TouchedRange {
  std::uint32_t begin = UINT32_MAX;
  std::uint32_t end = 0;
  std::set<std::uint32_t> written;

  void widen(std::uint32_t element) {
    begin = std::min(begin, element);
    end = std::max(end, element + 1);
  }
};

/// A row of grid, begin, end and elements written, for each grid that touches the array.
Json ranges_data(const Run& run, std::size_t array, const Caps& caps) {
  std::map<GridIndex, TouchedRange> ranges;
  for (const ArrayAccess& access : run.accesses) {
    if (access.array != array || access.thread.grid >= caps.grids) continue;
    TouchedRange& range = ranges[access.thread.grid];
    range.widen(access.element);
    if (access.is_write) range.written.insert(access.element);
  }
  for (const AccessPattern& reads : run.read_patterns) {
    if (reads.array != array || reads.thread.grid >= caps.grids) continue;
    TouchedRange& range = ranges[reads.thread.grid];
    reads.for_each([&](std::uint32_t element) { range.widen(element); });
  }

  Json rows = Json::array();
  for (const auto& [grid, range] : ranges) {
    rows.push_back(Json::array({grid, range.begin, range.end, range.written.size()}));
  }
  return rows;
}

/// What one grid did to one element, all its writes taken together. A struct has neither text.
struct ElementChange {
  Json from;
  Json to;
};

using ChangesByGrid = std::map<std::tuple<GridIndex, std::uint32_t, std::uint32_t>, ElementChange>;

ChangesByGrid changes_by_grid(const grade::Result& result, const Job& job, const Run& run) {
  std::vector<const course::Parameter*> parameters(job.arrays.size());
  for (const course::Parameter& parameter : result.parameters) {
    if (parameter.is_array) parameters[parameter.array] = &parameter;
  }

  ChangesByGrid changes;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> latest;
  for (const ArrayAccess& access : run.accesses) {
    if (!access.is_write || access.thread.grid == kHost) continue;
    ElementChange& change = changes[{access.thread.grid, access.array, access.element}];
    const course::Parameter& parameter = *parameters[access.array];
    if (!parameter.element.is_number()) continue;

    const Array& input = job.arrays[access.array];
    std::string& value = latest[{access.array, access.element}];
    if (value.empty()) {
      value = input.initialized ? parameter.element.text_at(input.bytes, access.element) : "?";
    }
    if (change.from.is_null()) change.from = value;
    value = parameter.type.text_of(access.value);
    change.to = value;
  }
  return changes;
}

/// Rows of grid, array, element, old and new value; and how many grids they tell all about.
Json steps_data(const grade::Result& result, const Job& job, const Run& run, const Caps& caps) {
  Json rows = Json::array();
  std::size_t told = run.grids.size();
  for (const auto& [place, change] : changes_by_grid(result, job, run)) {
    const auto [grid, array, element] = place;
    if (!change.to.is_null() && change.from == change.to) continue;
    if (rows.size() == caps.writes) {
      told = grid;
      break;
    }
    rows.push_back(Json::array({grid, array, element, change.from, change.to}));
  }
  return {{"changes", std::move(rows)}, {"grids", told}};
}

}  // namespace

Json picture_data(const grade::Result& result, const course::View& view, const Job& job,
                  const Run& run, const Caps& caps) {
  const std::string& kind = view.at("kind");
  if (kind == "steps") return steps_data(result, job, run, caps);
  if (kind != "ranges") return nullptr;
  const auto array =
      std::ranges::find(result.parameters, view.at("array"), &course::Parameter::name);
  return ranges_data(run, array->array, caps);
}

}  // namespace cdplab::report::html
