#include "grade/expected.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

using RecordJson = nlohmann::ordered_json;

constexpr int kRecordingFormat = 1;

RecordJson record_shape(const Dim3& shape) { return {shape.x, shape.y, shape.z}; }
Dim3 recorded_shape(const RecordJson& json) { return {json.at(0), json.at(1), json.at(2)}; }

RecordJson record_cost(const std::optional<Cost>& cost) {
  if (!cost) return nullptr;
  RecordJson counters = RecordJson::object();
  for (const CounterField& field : counter_fields())
    counters[field.name] = cost->counters.*field.member;
  return {{"microseconds", std::round(cost->microseconds * 100) / 100},
          {"bound", int(cost->bound)},
          {"counters", counters}};
}

std::optional<Cost> recorded_cost_at(const RecordJson& holder, const char* key) {
  const RecordJson json = holder.value(key, RecordJson());
  if (json.is_null()) return std::nullopt;
  Cost cost{.microseconds = json.at("microseconds"),
            .bound = Bound(json.at("bound").get<std::size_t>() % kBounds)};
  for (const CounterField& field : counter_fields())
    json.at("counters").at(field.name).get_to(cost.counters.*field.member);
  return cost;
}

RecordJson record_case(const Expected& expected) {
  RecordJson arrays = RecordJson::array();
  for (const ArrayResult& array : expected.arrays) {
    arrays.push_back({{"bytes", array.bytes}, {"uninitialized", array.uninitialized}});
  }
  RecordJson groups = RecordJson::array();
  for (const LaunchGroup& group : expected.groups) {
    groups.push_back({{"depth", group.depth},
                      {"blocks", record_shape(group.grid)},
                      {"threads", record_shape(group.block)},
                      {"count", group.count}});
  }
  return {{"inputs", expected.inputs_hash},
          {"arrays", arrays},
          {"lines", expected.lines},
          {"grids", groups},
          {"launches", expected.launches},
          {"instructions", expected.instructions},
          {"refusals", expected.refusals},
          {"cost", record_cost(expected.cost)},
          {"reads_arrays", expected.reads_arrays}};
}

Expected recorded_case(const RecordJson& json) {
  Expected expected;
  json.at("inputs").get_to(expected.inputs_hash);
  json.at("lines").get_to(expected.lines);
  expected.cost = recorded_cost_at(json, "cost");
  json.at("launches").get_to(expected.launches);
  json.at("refusals").get_to(expected.refusals);
  json.at("instructions").get_to(expected.instructions);
  expected.reads_arrays = json.value("reads_arrays", true);
  for (const RecordJson& array : json.at("arrays")) {
    expected.arrays.push_back({array.at("bytes").get<Bytes>(),
                               array.at("uninitialized").get<std::vector<std::uint32_t>>()});
  }
  for (const RecordJson& group : json.at("grids")) {
    expected.groups.push_back({group.at("depth"), recorded_shape(group.at("blocks")),
                               recorded_shape(group.at("threads")), group.at("count")});
  }
  return expected;
}

bool fits(const Expected& expected, const course::Case& of) {
  return expected.inputs_hash == inputs_hash(of) &&
         std::ranges::equal(expected.arrays, of.job.arrays,
                            [](const auto& left, const auto& right) {
                              return left.bytes.size() == right.bytes.size();
                            });
}

}  // namespace

std::uint64_t Expected::grids_launched(bool by_host) const {
  std::uint64_t count = 0;
  for (const LaunchGroup& group : groups) count += (group.depth == 0) == by_host ? group.count : 0;
  return count;
}

std::string inputs_hash(const course::Case& of) {
  std::vector<std::string> parts = {describe_shape(of.job.grid, of.job.block)};
  for (const Argument& argument : of.job.arguments) {
    const auto* array = std::get_if<ArrayArgument>(&argument);
    const Bytes& bytes =
        array != nullptr ? of.job.arrays[array->array].bytes : std::get<Bytes>(argument);
    parts.emplace_back(bytes.begin(), bytes.end());
  }
  for (const Array& array : of.job.arrays) {
    if (array.is_constant) parts.emplace_back(array.bytes.begin(), array.bytes.end());
  }
  return sha256_of_parts(parts);
}

Expected summarize(const course::Case& of, const Run& reference) {
  Expected expected{.inputs_hash = inputs_hash(of),
                    .arrays = reference.arrays,
                    .launches = reference.launches(),
                    .refusals = reference.work.refused_launches,
                    .instructions = reference.work.instructions,
                    .reads_arrays = reference.work.array_reads > 0};
  for (const Line& line : lines_of(reference)) expected.lines.emplace_back(line.text);
  for (const Grid& grid : reference.grids) {
    const auto alike = std::ranges::find_if(expected.groups, [&](const LaunchGroup& group) {
      return group.depth == grid.depth && group.grid == grid.grid && group.block == grid.block;
    });
    if (alike == expected.groups.end()) {
      expected.groups.push_back({grid.depth, grid.grid, grid.block, 1});
    } else {
      ++alike->count;
    }
  }
  std::ranges::stable_sort(expected.groups, {}, &LaunchGroup::depth);
  return expected;
}

std::string write_recording(const course::Lab& lab, const Recording& recording, Cases which) {
  RecordJson cases = RecordJson::object();
  for (const course::Case& each : lab.cases) {
    if (each.hidden && which == Cases::kPublic) continue;
    cases[each.name] = record_case(recording.cases.at(each.name));
  }
  const RecordJson json = {{"format", kRecordingFormat},
                           {"lab", recording.contract_hash},
                           {"cases", cases},
                           {"profile", record_cost(recording.usual_profile)}};
  return json.dump() + "\n";
}

Recording read_recording(const course::Lab& lab, const std::filesystem::path& file) {
  const auto refuse = [&](std::string_view cause) {
    throw CannotJudge(fmt::format("{} {}", file.string(), cause));
  };
  Recording recording;
  try {
    const RecordJson json = RecordJson::parse(read_file(file));
    if (json.at("format").get<int>() > kRecordingFormat) {
      refuse("was written by a newer cdplab; update this one");
    }
    json.at("lab").get_to(recording.contract_hash);
    recording.usual_profile = recorded_cost_at(json, "profile");
    for (const auto& entry : json.at("cases").items()) {
      recording.cases[entry.key()] = recorded_case(entry.value());
    }
  } catch (const RecordJson::exception&) {
    refuse("is damaged; restore it from the copy that you were given");
  }
  const bool matches = std::ranges::all_of(lab.cases, [&](const course::Case& each) {
    return recording.cases.contains(each.name) && fits(recording.cases[each.name], each);
  });
  if (!matches || recording.contract_hash != lab.contract_hash) {
    refuse(
        "was recorded for another version of this lab; if lab.toml or a header was edited, "
        "restore it");
  }
  return recording;
}

}  // namespace cdplab::grade
