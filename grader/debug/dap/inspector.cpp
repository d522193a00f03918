#include "debug/dap/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/errors.hpp"
#include "debug/grids.hpp"
#include "debug/narration.hpp"

namespace cdplab::debug::dap {
namespace {

constexpr std::size_t kMostThreads = 128;
constexpr std::uint64_t kMostChildren = 1000;

template <class Item>
const Item& item_in(const std::vector<Item>& items, const Json& arguments, const char* key) {
  const auto number = arguments.at(key).get<std::uint64_t>();
  if (number == 0 || number > items.size())
    throw InputError(fmt::format("{} {} is not one of this stop", key, number));
  return items[number - 1];
}

Json text_row(const std::string& name, const std::string& text, int children = 0) {
  return {{"name", name}, {"value", text}, {"variablesReference", children}};
}

std::vector<NamedValue> parts_of(const MemoryView& memory, const Value& whole, std::uint64_t start,
                                 std::uint64_t count) {
  std::vector<NamedValue> parts;
  for (std::uint64_t i = start; i < whole.type->count && i - start < count; ++i)
    parts.push_back({fmt::format("[{}]", i), memory.element_of(whole, std::int64_t(i))});
  for (const ptx::Member& member : whole.type->members) {
    const Type type = whole.type.of(member);
    parts.push_back(
        {member.name.empty() ? type->name : member.name, whole.part(type, member.offset)});
    parts.back().value.member = &member;
  }
  return parts;
}

/// What unfolds under a value. A pointer shows the rest of its array, or its one struct.
std::optional<Value> contents_of(const MemoryView& memory, const Value& value) {
  if (value.type->count > 0 || !value.type->members.empty()) return value;
  try {
    const std::optional<Value> rest = memory.array_at(value);
    if (!rest || rest->type->count == 0) return std::nullopt;
    const bool is_one = rest->type->count == 1 && !rest->type.element()->members.empty();
    return is_one ? memory.element_of(*rest, 0) : rest;
  } catch (const InputError&) {
    return std::nullopt;  // Its text says why.
  }
}

}  // namespace

Json source_json(const SourceFile& file) {
  return {{"name", file.path.filename().string()}, {"path", file.path.string()}};
}

Inspector::Inspector(Debugger& debugger, int first_line)
    : debugger_(debugger), first_line_(first_line), threads_{debugger.thread()} {
  for (const sim::ThreadId thread : debugger.replay().threads().live(kMostThreads)) {
    if (thread != threads_.front()) threads_.push_back(thread);
  }
}

sim::ThreadId Inspector::thread_in(const Json& arguments) const {
  return arguments.contains("threadId") ? item_in(threads_, arguments, "threadId") : threads_[0];
}

/// An editor shows nothing without a frame, so the start and the end get one.
std::vector<StackFrame> Inspector::stack(sim::ThreadId thread) const {
  std::vector<StackFrame> frames = stack_of(debugger_.replay(), thread);
  if (!frames.empty()) return frames;
  const Stop& stop = debugger_.stop();
  StackFrame frame{.function = stop.reason == Stop::Reason::kStart ? "start of the run"
                               : stop.reason == Stop::Reason::kEnd ? "end of the run"
                                                                   : "host"};
  const Finding* finding = stop.finding ? &*stop.finding : nullptr;
  if (stop.reason == Stop::Reason::kEnd && finding == nullptr && !debugger_.findings().empty())
    finding = &debugger_.findings().front();
  if (finding != nullptr && !finding->labels.empty()) frame.where = finding->labels.front().where;
  return {frame};
}

StackFrame Inspector::frame_in(const Json& arguments) const {
  return arguments.contains("frameId") ? item_in(frames_, arguments, "frameId")
                                       : stack(threads_[0]).front();
}

const Inspector::Container& Inspector::container_in(const Json& arguments) const {
  return item_in(containers_, arguments, "variablesReference");
}

int Inspector::add(Container container) {
  containers_.push_back(std::move(container));
  return int(containers_.size());
}

Json Inspector::threads(const Json& /*arguments*/) {
  Json rows = Json::array();
  for (const sim::ThreadId thread : threads_)
    rows.push_back({{"id", rows.size() + 1}, {"name", name_thread(debugger_.replay(), thread)}});
  return {{"threads", rows}};
}

Json Inspector::stack_trace(const Json& arguments) {
  const std::vector<StackFrame> all = stack(thread_in(arguments));
  const auto levels = arguments.value<std::size_t>("levels", 0);
  Json rows = Json::array();
  for (auto i = arguments.value<std::size_t>("startFrame", 0);
       i < all.size() && (levels == 0 || rows.size() < levels); ++i) {
    const StackFrame& frame = frames_.emplace_back(all[i]);
    std::string name = describe_call(debugger_.replay(), frame);
    if (frame.is_launch && frame.thread != nullptr) {
      name += fmt::format(", launch by thread {} of block {}", frame.thread->id.thread,
                          frame.thread->id.block);
    }
    Json& row =
        rows.emplace_back(Json{{"id", frames_.size()}, {"name", name}, {"line", 0}, {"column", 0}});
    if (const SourceFile* file = debugger_.file(frame.where.file)) {
      row.update({{"source", source_json(*file)},
                  {"line", frame.where.line - 1 + first_line_},
                  {"column", 1}});
    }
  }
  return {{"stackFrames", rows}, {"totalFrames", all.size()}};
}

Json Inspector::warp_rows(const StackFrame& frame) {
  Json rows = Json::array();
  for (const NamedValue& each : Names(debugger_.replay(), frame).locals()) {
    if (each.value.type->count > 0) continue;
    const auto lanes = debugger_.across_warp(frame, {Expression::Form::kName, each.name});
    std::string text;
    Json children = Json::array();
    for (const auto& [thread, value] : lanes) {
      text += (text.empty() ? "" : ", ") + value;
      children.push_back(text_row(fmt::format("thread {}", thread), value));
    }
    if (fold_lanes(lanes).size() == 1) text = lanes.front().second + " in all";
    rows.push_back(text_row(each.name, text, add({.rows = [children] { return children; }})));
  }
  return rows;
}

Json Inspector::scopes(const Json& arguments) {
  const StackFrame frame = frame_in(arguments);
  const Names names(debugger_.replay(), frame);
  Json rows = Json::array();
  const auto add_scope = [&](const char* name, Container container) {
    rows.push_back(
        {{"name", name}, {"variablesReference", add(std::move(container))}, {"expensive", false}});
  };
  if (frame.thread != nullptr) {
    add_scope("Locals",
              {frame, [names](auto /*start*/, auto /*count*/) { return names.locals(); }});
    rows.back()["presentationHint"] = "locals";
  }
  add_scope("Memory", {frame, [names](auto /*start*/, auto /*count*/) { return names.globals(); }});
  if (frame.thread != nullptr && !frame.is_launch && frame.thread->launch.block.volume() > 1)
    add_scope("Across the warp", {.rows = [this, frame] { return warp_rows(frame); }});
  add_scope("Grids", {.rows = [this] {
              Json grids = Json::array();
              for (const GridState& each : grid_states(debugger_.replay(), kMostChildren))
                grids.push_back(
                    text_row(fmt::format("grid {}", each.index), each.state + ": " + each.launch));
              return grids;
            }});
  return {{"scopes", rows}};
}

Json Inspector::describe(const StackFrame& frame, const Value& value, const char* text_key) {
  const MemoryView memory(debugger_.replay(), frame.thread.get());
  Json row = {
      {text_key, memory.text_of(value)}, {"type", value.type->name}, {"variablesReference", 0}};
  if (const std::optional<Value> contents = contents_of(memory, value)) {
    row["variablesReference"] = add({frame, std::bind_front(parts_of, memory, *contents)});
    if (contents->type->count > 0) row["indexedVariables"] = contents->type->count;
  }
  return row;
}

Json Inspector::variables(const Json& arguments) {
  const Container container = container_in(arguments);
  if (container.rows) return {{"variables", container.rows()}};
  const auto count = arguments.value<std::uint64_t>("count", 0);
  Json rows = Json::array();
  for (const NamedValue& each :
       container.values(arguments.value<std::uint64_t>("start", 0),
                        count == 0 ? kMostChildren : std::min(count, kMostChildren))) {
    if (arguments.value("filter", "") == "named" && each.name.starts_with('[')) continue;
    rows.emplace_back(describe(container.frame, each.value, "value"))["name"] = each.name;
  }
  return {{"variables", rows}};
}

Json Inspector::evaluate(const Json& arguments) {
  const StackFrame frame = frame_in(arguments);
  const Expression expression = parse_expression(arguments.at("expression").get<std::string>());
  return describe(frame, debug::evaluate(expression, {debugger_.replay(), frame}), "result");
}

Value Inspector::value_in(const Json& arguments) const {
  const std::string name = arguments.at("name");
  if (arguments.value("variablesReference", 0) == 0)
    return debug::evaluate(parse_expression(name), {debugger_.replay(), frame_in(arguments)});
  const Container& container = container_in(arguments);
  const std::uint64_t index = name.starts_with('[') ? std::strtoull(&name[1], nullptr, 10) : 0;
  for (const NamedValue& each :
       container.rows ? std::vector<NamedValue>() : container.values(index, 1)) {
    if (each.name == name) return each.value;
  }
  throw InputError(fmt::format("`{}` is not in memory", name));
}

}  // namespace cdplab::debug::dap
