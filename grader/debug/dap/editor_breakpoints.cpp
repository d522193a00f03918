#include "debug/dap/editor_breakpoints.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"

namespace cdplab::debug::dap {

Json EditorBreakpoints::apply(const Group& group, RequestedBreakpoint& wish,
                              Debugger* session) const {
  Json answer = {{"id", wish.id}, {"verified", false}};
  if (wish.asked.contains("line")) answer["line"] = wish.asked["line"];
  if (session == nullptr) return answer;
  const SourceMap& map = session->replay().map();
  Breakpoints& breakpoints = session->breakpoints();
  try {
    const std::string condition = wish.asked.value("condition", "");
    const Breakpoint* made = nullptr;
    if (group.first == "setBreakpoints") {
      const std::int64_t line = std::int64_t{wish.asked.at("line").get<int>()} + 1 - first_line;
      made = &breakpoints.add_line(map, session->line_in(group.second, line), condition);
    } else if (group.first == "setFunctionBreakpoints") {
      made = &breakpoints.add_function(map, wish.asked.at("name").get<std::string>(), condition);
    } else if (const auto value = watchable_.find(wish.asked.at("dataId"));
               value != watchable_.end()) {
      auto [watched, anchor] = value->second;
      watched.address = anchor.in(session->replay().machine().memory);
      made = &breakpoints.add_watch(watched, {session->replay(), nullptr}, condition);
    } else {
      throw InputError("that data breakpoint is from another session");
    }
    wish.session_id = made->id;
    answer["verified"] = true;
    if (made->line.number != 0) answer["line"] = int(made->line.number) - 1 + first_line;
  } catch (const InputError& error) {
    answer["message"] = error.what();
  } catch (const Json::exception& error) {
    answer["message"] = error.what();
  }
  return answer;
}

Json EditorBreakpoints::set(const std::string& command, const Json& arguments, Debugger* session) {
  const Json source = arguments.value("source", Json::object());
  const Group group(command, source.value("path", source.value("name", "")));
  const auto wanted = arguments.value("breakpoints", std::vector<Json>());
  std::vector<RequestedBreakpoint>& wishes = groups_[group];
  for (const RequestedBreakpoint& old : wishes) {
    if (session != nullptr && session->breakpoints().all().contains(old.session_id))
      session->breakpoints().remove(old.session_id);
  }
  wishes.clear();
  Json answers = Json::array();
  for (const Json& asked : wanted)
    answers.push_back(
        apply(group, wishes.emplace_back(RequestedBreakpoint{++last_id_, asked}), session));
  return {{"breakpoints", answers}};
}

std::vector<Json> EditorBreakpoints::apply_all(Debugger& session) {
  std::vector<Json> answers;
  for (auto& [group, wishes] : groups_) {
    for (RequestedBreakpoint& wish : wishes) answers.push_back(apply(group, wish, &session));
  }
  return answers;
}

Json EditorBreakpoints::offer_watch(const Json& arguments, const Inspector& inspector,
                                    Debugger& session) {
  try {
    const Value value = inspector.value_in(arguments);
    require_watchable(value);
    const std::string id = fmt::format("{:x} {}", *value.address, value.type->name);
    watchable_[id] = {value, MemoryView(session.replay(), nullptr).anchor_of(*value.address)};
    return {{"dataId", id},
            {"description", MemoryView(session.replay(), nullptr).name_of(value)},
            {"accessTypes", Json::array({"write"})}};
  } catch (const InputError& error) {
    return {{"dataId", nullptr}, {"description", error.what()}};
  }
}

int EditorBreakpoints::editor_id(int session_id) const {
  for (const auto& [group, wishes] : groups_) {
    for (const RequestedBreakpoint& wish : wishes) {
      if (session_id != 0 && wish.session_id == session_id) return wish.id;
    }
  }
  return 0;
}

}  // namespace cdplab::debug::dap
