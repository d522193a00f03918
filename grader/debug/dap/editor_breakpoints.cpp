#include "debug/dap/editor_breakpoints.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"

namespace cdplab::debug::dap {

Json EditorBreakpoints::apply(const Group& group, RequestedBreakpoint& requested,
                              Debugger* debugger) const {
  Json answer = {{"id", requested.id}, {"verified", false}};
  if (requested.asked.contains("line")) answer["line"] = requested.asked["line"];
  if (debugger == nullptr) return answer;
  const SourceMap& map = debugger->replay().map();
  Breakpoints& breakpoints = debugger->breakpoints();
  try {
    const std::string condition = requested.asked.value("condition", "");
    const Breakpoint* made = nullptr;
    if (group.first == "setBreakpoints") {
      const std::int64_t line =
          std::int64_t{requested.asked.at("line").get<int>()} + 1 - first_line;
      made = &breakpoints.add_line(map, debugger->line_in(group.second, line), condition);
    } else if (group.first == "setFunctionBreakpoints") {
      made =
          &breakpoints.add_function(map, requested.asked.at("name").get<std::string>(), condition);
    } else if (const auto value = watchable_.find(requested.asked.at("dataId"));
               value != watchable_.end()) {
      auto [watched, anchor] = value->second;
      watched.address = anchor.in(debugger->replay().machine().memory);
      made = &breakpoints.add_watch(watched, {debugger->replay(), nullptr}, condition);
    } else {
      throw InputError("that data breakpoint is from another session");
    }
    requested.debugger_id = made->id;
    answer["verified"] = true;
    if (made->line.number != 0) answer["line"] = int(made->line.number) - 1 + first_line;
  } catch (const InputError& error) {
    answer["message"] = error.what();
  } catch (const Json::exception& error) {
    answer["message"] = error.what();
  }
  return answer;
}

Json EditorBreakpoints::set(const std::string& command, const Json& arguments, Debugger* debugger) {
  const Json source = arguments.value("source", Json::object());
  const Group group(command, source.value("path", source.value("name", "")));
  const auto wanted = arguments.value("breakpoints", std::vector<Json>());
  std::vector<RequestedBreakpoint>& members = groups_[group];
  for (const RequestedBreakpoint& old : members) {
    if (debugger != nullptr && debugger->breakpoints().all().contains(old.debugger_id))
      debugger->breakpoints().remove(old.debugger_id);
  }
  members.clear();
  Json answers = Json::array();
  for (const Json& asked : wanted)
    answers.push_back(
        apply(group, members.emplace_back(RequestedBreakpoint{++last_id_, asked}), debugger));
  return {{"breakpoints", answers}};
}

std::vector<Json> EditorBreakpoints::apply_all(Debugger& debugger) {
  std::vector<Json> answers;
  for (auto& [group, members] : groups_) {
    for (RequestedBreakpoint& requested : members)
      answers.push_back(apply(group, requested, &debugger));
  }
  return answers;
}

Json EditorBreakpoints::offer_watch(const Json& arguments, const Inspector& inspector,
                                    Debugger& debugger) {
  try {
    const Value value = inspector.value_in(arguments);
    require_watchable(value);
    const std::string id = fmt::format("{:x} {}", *value.address, value.type->name);
    watchable_[id] = {value, MemoryView(debugger.replay(), nullptr).anchor_of(*value.address)};
    return {{"dataId", id},
            {"description", MemoryView(debugger.replay(), nullptr).name_of(value)},
            {"accessTypes", Json::array({"write"})}};
  } catch (const InputError& error) {
    return {{"dataId", nullptr}, {"description", error.what()}};
  }
}

int EditorBreakpoints::editor_id(int debugger_id) const {
  for (const auto& [group, members] : groups_) {
    for (const RequestedBreakpoint& requested : members) {
      if (debugger_id != 0 && requested.debugger_id == debugger_id) return requested.id;
    }
  }
  return 0;
}

}  // namespace cdplab::debug::dap
