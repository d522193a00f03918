/// @file
/// The run as a whole, which is what a rule is handed.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

#include "explain/explain_speed.hpp"
#include "grade/rules/view.hpp"

namespace cdplab::grade {
namespace {

/// The `__index` of a table whose keys are all known. Upvalue: the end of the message.
int refuse_unknown_key(lua_State* lua) {
  const View& view = View::behind(lua);
  throw std::invalid_argument(fmt::format("there is no `{}` among {}", view.text_at(2, "the key"),
                                          view.text_at(lua_upvalueindex(1), "")));
}

/// Makes a misspelt key of the table on top of the stack an error, where it would give nil.
int close_keys(const View& view, std::string_view what, const std::vector<std::string>& keys) {
  lua_newtable(view.lua);
  view.push_text(fmt::format("the {}: {}", what, fmt::join(keys, ", ")));
  lua_pushcclosure(view.lua, script::guarded<refuse_unknown_key>, 1);
  view.set_field("__index");
  lua_setmetatable(view.lua, -2);
  return 1;
}

int push_record(const View& view, std::string_view what, const script::Record& record) {
  std::vector<std::string> keys;
  keys.reserve(record.size());
  for (const auto& entry : record) keys.push_back(entry.first);
  script::push(view.lua, {record});
  return close_keys(view, what, keys);
}

script::Value whole_value(std::uint64_t count) { return {std::int64_t(count)}; }

int push_case_arguments(View& view, Handle /*run*/) {
  std::vector<std::string> names;
  lua_newtable(view.lua);
  for (const course::Parameter& parameter : view.lab.parameters) {
    push_parameter(view, names.size());
    view.set_field(names.emplace_back(parameter.name));
  }
  return close_keys(view, "parameters", names);
}

int push_setting(View& view, const RuleSetting& setting) {
  lua_checkstack(view.lua, LUA_MINSTACK);
  if (setting.parameter) return push_parameter(view, *setting.parameter);
  if (!setting.parts) {
    script::push(view.lua, setting.value);
    return 1;
  }
  lua_newtable(view.lua);
  lua_Integer position = 0;
  for (const RuleSetting& part : *setting.parts) {
    push_setting(view, part);
    if (part.key.empty()) {
      lua_rawseti(view.lua, -2, ++position);
    } else {
      view.set_field(part.key);
    }
  }
  return 1;
}

int push_setting_names(View& view, Handle /*run*/) {
  script::Record names;
  for (const RuleSetting& setting : *view.setup.settings.parts) {
    names[setting.key] = {setting.parameter ? view.lab.parameters[*setting.parameter].name
                                            : "the " + setting.key};
  }
  return push_record(view, "settings", names);
}

script::Record counters_record(const Counters& counters) {
  script::Record record;
  for (const CounterField& field : counter_fields())
    record[std::string(field.name)] = whole_value(counters.*field.member);
  return record;
}

const Profile& profile_in(const View& view) {
  if (view.outcome().profile != nullptr) return *view.outcome().profile;
  throw std::logic_error("only a rule with `criterion = \"speed\"` has counters");
}

int push_counters(View& view, Handle /*run*/) {
  return push_record(view, "counters", counters_record(profile_in(view).counters));
}

int push_reference_counters(View& view, Handle /*run*/) {
  std::ignore = profile_in(view);
  return push_record(view, "counters", counters_record(view.outcome().reference_counters()));
}

int apply_limit(View& view, Handle /*run*/) {
  const Profile& profile = profile_in(view);
  const std::string_view name = view.text_at(2, "the counter");
  const CounterField* counter = counter_named(name);
  if (counter == nullptr)
    throw std::invalid_argument(fmt::format("there is no counter `{}`", name));
  const double allowed = view.number_at(3, "the limit");
  if (std::isnan(allowed) || allowed < 0) throw std::out_of_range("the limit must be 0 or more");
  if (double(profile.counters.*counter->member) <= allowed) return 0;
  const std::string words(lua_gettop(view.lua) < 4 ? "" : view.text_at(4, "the limit in words"));
  const bool is_first =
      view.reported_at.try_emplace(std::string(name), view.verdict.findings.size()).second;
  if (is_first)
    view.verdict.findings.push_back(explain::explain_excess(*counter, allowed, words, profile));
  return 0;
}

int push_expected(View& view, Handle /*run*/) {
  const Expected& expected = view.outcome().expected;
  script::List lines;
  lines.reserve(expected.lines.size());
  for (const std::string& line : expected.lines) lines.push_back({line});
  script::List groups;
  groups.reserve(expected.groups.size());
  for (const LaunchGroup& group : expected.groups) {
    groups.push_back({script::Record{{"depth", whole_value(group.depth)},
                                     {"blocks", whole_value(group.grid.volume())},
                                     {"threads", whole_value(group.block.volume())},
                                     {"count", whole_value(group.count)}}});
  }
  return push_record(view, "facts of the solution",
                     {{"lines", {std::move(lines)}},
                      {"grids", {std::move(groups)}},
                      {"launches", whole_value(expected.grids_launched(/*by_host=*/false))},
                      {"host_launches", whole_value(expected.grids_launched(/*by_host=*/true))},
                      {"refused_launches", whole_value(expected.refusals)},
                      {"instructions", whole_value(expected.instructions)}});
}

int push_work(View& view, Handle /*run*/) {
  const Run& run = view.record();
  const auto by_host = std::uint64_t(std::ranges::count(run.grids, 0U, &Grid::depth));
  return push_record(view, "counts of work",
                     {{"launches", whole_value(run.grids.size() - by_host)},
                      {"host_launches", whole_value(by_host)},
                      {"refused_launches", whole_value(run.work.refused_launches)},
                      {"instructions", whole_value(run.work.instructions)},
                      {"heap_allocations", whole_value(run.work.heap_allocations)},
                      {"heap_reads", whole_value(run.work.heap_reads)},
                      {"leaked_blocks", whole_value(run.work.leaked_blocks)}});
}

/// @param of_grid Which moment stands for a grid.
Moment moment_at(View& view, int place, Moment Grid::*of_grid) {
  const Run& run = view.record();
  const std::optional<Handle> handle = view.handle_at(place);
  if (handle && handle->type == HandleType::kGrid) return run.grids[handle->index].*of_grid;
  if (handle && handle->type == HandleType::kLine) {
    return view.evidence->lines[handle->index].call->moment;
  }
  throw std::invalid_argument("only grids and lines have a guaranteed order");
}

int push_before(View& view, Handle /*run*/) {
  const Moment first = moment_at(view, 2, &Grid::completion);
  return view.push_flag(view.record().order->before(first, moment_at(view, 3, &Grid::start)));
}

int push_may_overlap(View& view, Handle /*run*/) {
  const Run& run = view.record();
  const Grid& one = run.grids[view.index_at(2, HandleType::kGrid, "what may overlap")];
  const Grid& other = run.grids[view.index_at(3, HandleType::kGrid, "what may overlap")];
  // Two threads' launches into one stream take turns, though which goes first is open.
  return view.push_flag(one.stream != other.stream &&
                        !run.order->before(one.completion, other.start) &&
                        !run.order->before(other.completion, one.start));
}

int push_prints_as_expected(View& view, Handle /*run*/) {
  const Evidence& evidence = view.outcome();
  const std::vector<std::string>& wanted = evidence.expected.lines;
  script::spend(view.lua, 8 * wanted.size());
  if (evidence.lines.size() != wanted.size()) return view.push_flag(false);
  std::unordered_map<std::string_view, std::int64_t> awaited(wanted.size());
  for (const std::string& line : wanted) ++awaited[line];
  return view.push_flag(std::ranges::all_of(
      evidence.lines, [&](const Line& line) { return --awaited[line.text] >= 0; }));
}

int push_tolerance(const View& view, const std::optional<double>& tolerance) {
  script::push(view.lua, tolerance ? script::Value{*tolerance} : script::Value());
  return 1;
}

int set_work_done(View& view, Handle /*run*/) {
  const double share = view.number_at(2, "the share");
  // A rule that divides 0 by 0 has no work to measure.
  if (std::isnan(share)) return 0;
  if (share < 0 || share > 1) throw std::out_of_range("the share must be from 0 to 1");
  view.verdict.work_done = share;
  return 0;
}

}  // namespace

ViewMembers run_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"args", kKeptField, push_case_arguments},
      {"settings", kKeptField,
       [](View& view, Handle /*run*/) { return push_setting(view, view.setup.settings); }},
      {"names", kKeptField, push_setting_names},
      {"before", kMethod, push_before},
      {"may_overlap", kMethod, push_may_overlap},
      {"grids", kKeptField,
       [](View& view, Handle /*run*/) {
         return view.push_range(HandleType::kGrid, 0, view.record().grids.size());
       }},
      {"lines", kKeptField,
       [](View& view, Handle /*run*/) {
         return view.push_range(HandleType::kLine, 0, view.outcome().lines.size());
       }},
      {"prints_as_expected", kMethod, push_prints_as_expected},
      {"expected", kKeptField, push_expected},
      {"work", kKeptField, push_work},
      {"counters", kKeptField, push_counters},
      {"reference_counters", kKeptField, push_reference_counters},
      {"limit", kMethod, apply_limit},
      {"case", kField, [](View& view, Handle /*run*/) { return view.push_text(view.of.name); }},
      {"tolerance", kField,
       [](View& view, Handle /*run*/) { return push_tolerance(view, view.of.tolerance.absolute); }},
      {"relative_tolerance", kField,
       [](View& view, Handle /*run*/) { return push_tolerance(view, view.of.tolerance.relative); }},
      {"on_card", kField,
       [](View& view, Handle /*run*/) { return view.push_flag(view.is_on_card); }},
      {"is_device_graph", kField,
       [](View& view, Handle /*run*/) { return view.push_flag(view.of.job.as_device_graph); }},
      {"work_done", kMethod, set_work_done},
      {"left_to_one_grid", kMethod,
       [](View& view, Handle /*run*/) {
         view.verdict.is_left_to_one_grid = true;
         return 0;
       }},
  };
  return kMembers;
}

}  // namespace cdplab::grade
