/// @file
/// The prompt's commands that leave the run where it is.

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/errors.hpp"
#include "debug/grids.hpp"
#include "debug/narration.hpp"
#include "debug/prompt.hpp"

namespace cdplab::debug {
namespace {

constexpr std::size_t kMostRows = 40;

/// `PLACE if CONDITION`
std::pair<std::string_view, std::string_view> split_condition(std::string_view words) {
  for (std::string_view rest = words; !rest.empty();) {
    const std::string_view word = take_word(rest);
    if (word != "if" && !word.starts_with("if(")) continue;
    const auto start = std::size_t(word.data() - words.data());
    const std::string_view place = words.substr(0, start);
    const std::string_view condition = word == "if" ? rest : words.substr(start + 2);
    if (condition.empty()) throw InputError("`if` needs a condition");
    return {place.substr(0, place.find_last_not_of(" \t") + 1), condition};
  }
  return {words, ""};
}

std::string describe_breakpoint(const Breakpoint& breakpoint) {
  return fmt::format("{} {} {} {}{}{}", breakpoint.watched ? "Watchpoint" : "Breakpoint",
                     breakpoint.id, breakpoint.watched ? "on" : "at", breakpoint.place,
                     breakpoint.condition ? " if " : "", breakpoint.condition_text);
}

/// A row for each run of threads in one block that are at the same line.
std::vector<std::string> describe_threads(const Replay& replay) {
  constexpr std::size_t kMostLookedAt = 4096;
  std::vector<std::string> rows;
  const std::vector<sim::ThreadId> threads = replay.threads().live(kMostLookedAt);
  const auto place_of = [&](sim::ThreadId thread) {
    const std::vector<StackFrame> calls = calls_of(replay.map(), replay.threads().image_of(thread));
    return calls.empty() ? "in a library"
                         : fmt::format("in {}, line {}", calls[0].function, calls[0].where.line);
  };
  for (std::size_t first = 0, end = 0; first < threads.size(); first = end) {
    sim::ThreadId next = threads[first];
    const std::string place = place_of(next);
    for (; end < threads.size() && threads[end] == next && place_of(next) == place; ++end)
      ++next.thread;
    const std::uint32_t from = threads[first].thread;
    rows.push_back(fmt::format(
        "grid {}, block {}, {}: {}", replay.recorder().reference_to(next).grid, next.block,
        end == first + 1 ? fmt::format("thread {}", from)
                         : fmt::format("threads {}-{}", from, next.thread - 1),
        place));
  }
  if (rows.size() > kMostRows) {
    rows.resize(kMostRows);
    rows.emplace_back("...");
  }
  return rows;
}

}  // namespace

void Prompt::add_breakpoint(Words operands) {
  const auto [place, condition] = split_condition(operands);
  const SourceMap& map = debugger_.replay().map();
  const std::size_t digits = place.find_last_not_of("0123456789") + 1;
  const bool names_file = digits > 0 && digits < place.size() && place[digits - 1] == ':';
  if (!place.empty() && digits > 0 && !names_file)
    return say(describe_breakpoint(debugger_.breakpoints().add_function(map, place, condition)));
  const SourceLocation here = frame().where;
  if (place.empty() && here.line == 0) throw InputError("say where: a line's number, or a kernel");
  const Line line = debugger_.line_in(names_file ? place.substr(0, digits - 1) : here.file,
                                      place.empty() ? here.line : number_in(place.substr(digits)));
  say(describe_breakpoint(debugger_.breakpoints().add_line(map, line, condition)));
}

void Prompt::add_watchpoint(Words operands) {
  const auto [text, condition] = split_condition(operands);
  const Names names(debugger_.replay(), frame());
  const Value value = evaluate(parse_expression(text), names);
  say(describe_breakpoint(debugger_.breakpoints().add_watch(value, names.memory(), condition)));
}

void Prompt::delete_breakpoints(Words operands) {
  Breakpoints& breakpoints = debugger_.breakpoints();
  if (operands.empty()) {
    while (!breakpoints.all().empty()) breakpoints.remove(breakpoints.all().begin()->first);
  }
  while (!operands.empty()) breakpoints.remove(int(number_in(take_word(operands))));
}

void Prompt::print(Words expression) {
  constexpr std::uint64_t kMostPreviewed = 16;
  const Names names(debugger_.replay(), frame());
  const MemoryView& memory = names.memory();
  const Value value = evaluate(parse_expression(expression), names);
  std::string text = fmt::format("{} = {}", expression, memory.text_of(value));
  if (std::optional<Value> rest = memory.array_at(value)) {
    const bool is_cut = rest->type->count > kMostPreviewed;
    if (is_cut) rest->type = rest->type.element().array(kMostPreviewed);
    text += " -> " + memory.text_of(*rest);
    if (is_cut && text.ends_with('}')) text.insert(text.size() - 1, ", ...");
  }
  say(text);
}

void Prompt::show_lanes(Words expression) {
  const Expression parsed = parse_expression(expression);
  for (const auto& [threads, text] : fold_lanes(debugger_.across_warp(frame(), parsed)))
    say(fmt::format("{}: {}", threads, text));
}

void Prompt::backtrace(Words count) {
  const std::vector<StackFrame> stack = stack_of(debugger_.replay(), debugger_.thread());
  if (stack.empty()) throw InputError("no thread is running; `start` goes to the first line");
  const std::size_t shown =
      std::min(stack.size(), count.empty() ? kMostRows : std::size_t(number_in(count)));
  for (std::size_t index = 0; index < shown; ++index) {
    const StackFrame& each = stack[index];
    std::string row =
        fmt::format("#{:<2} {} at {}:{}", index, describe_call(debugger_.replay(), each),
                    each.where.file, each.where.line);
    if (each.is_launch && each.thread != nullptr)
      row += ", launch by " + name_thread(debugger_.replay(), each.thread->id);
    say(row);
  }
  if (shown < stack.size()) say(fmt::format("... `backtrace {}` shows all.", stack.size()));
}

void Prompt::show_source(const SourceLocation& around, int reach) {
  const SourceFile* file = debugger_.file(around.file);
  if (file == nullptr) return;
  const SourceLocation here = frame().where;
  std::istringstream lines(file->text);
  std::string line;
  for (int number = 1; std::getline(lines, line) && number - reach <= around.line; ++number) {
    if (number + reach < around.line) continue;
    const bool is_here = reach > 0 && number == here.line && around.file == here.file;
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\t', ' ');
    text_ +=
        paint(fmt::format("{}{:>4} | ", is_here ? '>' : ' ', number), report::Color::kDim, style_);
    say(line);
  }
}

void Prompt::list(Words line) {
  constexpr int kReach = 7;
  SourceLocation around = frame().where;
  if (around.line == 0) around = {debugger_.target().files.front().name, 1 + kReach};
  if (!line.empty()) around.line = int(number_in(line));
  show_source(around, kReach);
  if (text_.empty()) throw InputError(fmt::format("{} has no line {}", around.file, around.line));
}

void Prompt::show_values(const std::vector<NamedValue>& values, const char* if_none) {
  const Names names(debugger_.replay(), frame());
  for (const NamedValue& each : values)
    say(fmt::format("{} = {}", each.name, names.memory().text_of(each.value)));
  if (values.empty()) say(if_none);
}

void Prompt::info(Words topic) {
  const Replay& replay = debugger_.replay();
  const auto is = [&](std::string_view name) { return !topic.empty() && name.starts_with(topic); };
  if (is("locals") || is("args")) {
    std::vector<NamedValue> values = Names(replay, frame()).locals();
    std::erase_if(values, [&](const NamedValue& each) { return each.is_parameter != is("args"); });
    show_values(values, is("args") ? "No arguments." : "No locals.");
  } else if (is("memory")) {
    show_values(Names(replay, frame()).globals(), "No arrays or device variables.");
  } else if (is("grids")) {
    const GridIndex own = replay.recorder().reference_to(debugger_.thread()).grid;
    for (const GridState& each : grid_states(replay, kMostRows))
      say(fmt::format("{}{:>4}  {}: {}", each.index == own ? '>' : ' ', each.index, each.launch,
                      each.state));
    if (const std::size_t all = replay.task_of_grid().size(); all > kMostRows)
      say(fmt::format("... {} grids in all", all));
  } else if (is("threads")) {
    for (const std::string& row : describe_threads(replay)) say(row);
    if (text_.empty()) say("No thread is running.");
  } else if (is("findings")) {
    text_ += debugger_.findings().empty() ? "No findings.\n" : list_findings(debugger_.findings());
  } else if (is("breakpoints") || is("watchpoints")) {
    for (const auto& [id, each] : debugger_.breakpoints().all()) say(describe_breakpoint(each));
    if (text_.empty()) say("No breakpoints or watchpoints.");
  } else {
    throw InputError("info takes locals, args, memory, grids, threads, findings or breakpoints");
  }
}

}  // namespace cdplab::debug
