#include "debug/prompt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>
#include <utility>

#include "base/errors.hpp"
#include "debug/narration.hpp"

namespace cdplab::debug {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

std::int64_t count_in(std::string_view word) { return word.empty() ? 1 : number_in(word); }

}  // namespace

std::string_view take_word(std::string_view& words) {
  const auto trim = [&] {
    words.remove_prefix(std::min(words.find_first_not_of(kBlanks), words.size()));
    words = words.substr(0, words.find_last_not_of(kBlanks) + 1);
  };
  trim();
  const std::string_view word = words.substr(0, words.find_first_of(kBlanks));
  words.remove_prefix(word.size());
  trim();
  return word;
}

std::int64_t number_in(std::string_view word) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error == std::errc{} && end == word.end() && number >= 0) return number;
  throw InputError(word.empty() ? "a number is missing" : fmt::format("`{}` is no number", word));
}

std::span<const Prompt::Command> Prompt::commands() {
  using enum Direction;
  using enum Step;
  // clang-format off
  static constexpr auto kCommands = std::to_array<Command>({
      {"break", "b", "LINE|KERNEL [if COND]", "Stop there; COND may use thread, block and depth",
       [](Prompt& p, Words w) { p.add_breakpoint(w); }},
      {"watch", "", "ELEMENT [if COND]", "Stop when it changes: watch data[3]",
       [](Prompt& p, Words w) { p.add_watchpoint(w); }},
      {"condition", "", "N [COND]", "Change or drop a breakpoint's condition",
       [](Prompt& p, Words w) {
         const auto id = int(number_in(take_word(w)));
         p.debugger_.breakpoints().set_condition(id, w);
       }},
      {"delete", "d", "[N...]", "Remove those breakpoints, or all",
       [](Prompt& p, Words w) { p.delete_breakpoints(w); }},
      {"run", "r", "", "Run from the start",
       [](Prompt& p, Words) { p.debugger_.restart(); p.resume(kForwards, ""); }},
      {"start", "", "", "Go to the first line",
       [](Prompt& p, Words) { p.debugger_.restart(); p.step(kInto, kForwards, ""); }},
      {"continue", "c", "[N]", "Go on to a breakpoint, a watchpoint or a finding",
       [](Prompt& p, Words w) { p.resume(kForwards, w); }, true},
      {"next", "n", "[N]", "Go to this thread's next line",
       [](Prompt& p, Words w) { p.step(kOver, kForwards, w); }, true},
      {"step", "s", "[N]", "The same, but into a call or a launch",
       [](Prompt& p, Words w) { p.step(kInto, kForwards, w); }, true},
      {"finish", "fin", "", "Go on until this function returns",
       [](Prompt& p, Words) { p.step(kOut, kForwards, ""); }, true},
      {"reverse-continue", "rc", "[N]", "Go back to a breakpoint, or to a watched write",
       [](Prompt& p, Words w) { p.resume(kBackwards, w); }, true},
      {"reverse-next", "rn", "[N]", "Go back a line",
       [](Prompt& p, Words w) { p.step(kOver, kBackwards, w); }, true},
      {"reverse-step", "rs", "[N]", "The same, but into a call",
       [](Prompt& p, Words w) { p.step(kInto, kBackwards, w); }, true},
      {"reverse-finish", "", "", "Go back to this function's call, or this kernel's launch",
       [](Prompt& p, Words) { p.step(kOut, kBackwards, ""); }, true},
      {"finding", "", "[N]", "Go to a finding",
       [](Prompt& p, Words w) { p.debugger_.go_to_finding(w.empty() ? "1" : w); p.report_stop(); }},
      {"other", "", "", "Go to the other access of a race",
       [](Prompt& p, Words) { p.debugger_.go_to_other_side(); p.report_stop(); }},
      {"print", "p", "EXPR", "Show a value; data[0]@8 is eight elements",
       [](Prompt& p, Words w) { p.print(w); }},
      {"lanes", "", "EXPR", "Show a value in each thread of this warp",
       [](Prompt& p, Words w) { p.show_lanes(w); }},
      {"backtrace", "bt", "[N]", "Show the calls and launches that led here",
       [](Prompt& p, Words w) { p.backtrace(w); }},
      {"where", "", "", "", [](Prompt& p, Words w) { p.backtrace(w); }},
      {"frame", "f", "[N]", "Look at one of them; also up and down",
       [](Prompt& p, Words w) { p.select_frame(w.empty() ? std::int64_t(p.frame_) : number_in(w)); }},
      {"up", "", "", "",
       [](Prompt& p, Words w) { p.select_frame(std::int64_t(p.frame_) + count_in(w)); }, true},
      {"down", "", "", "",
       [](Prompt& p, Words w) { p.select_frame(std::int64_t(p.frame_) - count_in(w)); }, true},
      {"thread", "t", "N [block N] [grid N]", "Look at another thread, and step that one",
       [](Prompt& p, Words w) { p.choose_thread(w); }},
      {"list", "l", "[LINE]", "Show the source", [](Prompt& p, Words w) { p.list(w); }},
      {"info", "i", "TOPIC", "locals, args, memory, grids, threads, findings, breakpoints",
       [](Prompt& p, Words w) { p.info(w); }},
      {"help", "h", "", "", [](Prompt& p, Words) { p.help(); }},
      {"quit", "q", "", "Leave", [](Prompt& p, Words) { p.has_quit_ = true; }},
  });
  // clang-format on
  return kCommands;
}

const Prompt::Command* Prompt::command_in(std::string_view line) {
  const std::string_view word = take_word(line);
  const Command* found = nullptr;
  int candidates = 0;
  for (const Command& each : commands()) {
    if (word.empty() || !(each.name.starts_with(word) || each.abbreviation == word)) continue;
    if (each.name == word || each.abbreviation == word) return &each;
    found = &each;
    ++candidates;
  }
  return candidates == 1 ? found : nullptr;
}

bool Prompt::knows(std::string_view line) {
  const Command* command = command_in(line);
  return command != nullptr && command->name == take_word(line);
}

bool Prompt::is_repeatable(std::string_view line) {
  const Command* command = command_in(line);
  return command != nullptr && command->repeats;
}

std::string Prompt::execute(std::string_view line) {
  const Command* command = command_in(line);
  const std::string_view word = take_word(line);
  try {
    if (command != nullptr) {
      command->run(*this, line);
    } else if (!word.empty() && !word.starts_with('#')) {
      throw InputError(fmt::format("there is no command `{}`; `help` lists them", word));
    }
  } catch (const InputError& error) {
    text_ += paint("error: ", report::Color::kRed, style_);
    say(error.what());
  }
  return std::exchange(text_, {});
}

void Prompt::say(std::string_view line) { text_ += report::printable(line) + "\n"; }

void Prompt::help() {
  for (const Command& each : commands()) {
    if (each.help.empty()) continue;
    const std::string usage =
        fmt::format("{}{}{} {}", each.name, each.abbreviation.empty() ? "" : ", ",
                    each.abbreviation, each.operands);
    text_ += report::wrap(fmt::format("{:<32}", usage), each.help, style_.width);
  }
}

void Prompt::resume(Direction direction, Words count) {
  for (std::int64_t left = count_in(count); left > 0; --left) {
    debugger_.resume(direction);
    const Stop::Reason reason = debugger_.stop().reason;
    if (reason != Stop::Reason::kBreakpoint && reason != Stop::Reason::kWatchpoint) break;
  }
  report_stop();
}

void Prompt::step(Step step, Direction direction, Words count) {
  for (std::int64_t left = count_in(count); left > 0; --left) {
    debugger_.step(step, direction, step == Step::kOut ? frame_ : 0);
    if (debugger_.stop().reason != Stop::Reason::kStep || !debugger_.stop().note.empty()) break;
  }
  report_stop();
}

void Prompt::report_stop() {
  has_moved_ = true;
  std::istringstream output(debugger_.take_output());
  for (std::string line; std::getline(output, line);) say(line);
  const Stop& stop = debugger_.stop();
  if (stop.finding)
    text_ += describe_finding(*stop.finding, debugger_.target().files, style_) + "\n";
  if (const std::string reason = describe_reason(debugger_); !reason.empty())
    text_ += report::wrap("", report::printable(reason), style_.width);
  frame_ = 0;
  if (stop.reason != Stop::Reason::kStep) shown_function_.clear();
  if (stop.reason == Stop::Reason::kEnd) {
    text_ += list_findings(debugger_.findings());
    if (!debugger_.findings().empty()) say("`finding 1` goes to the first.");
  } else if (stop.reason != Stop::Reason::kStart) {
    show_place();
  }
  if (stop.race && stop.finding) say("`other` goes to the race's other access.");
}

void Prompt::show_place() {
  const StackFrame shown = frame();
  const sim::ThreadId thread = frame_ == 0    ? debugger_.thread()
                               : shown.thread ? shown.thread->id
                                              : sim::ThreadId();
  const bool is_new = std::exchange(shown_thread_, thread) != thread || shown_function_.empty();
  if (is_new) {
    text_ +=
        paint(
            report::printable(fmt::format("[{}{}]", name_thread(debugger_.replay(), thread),
                                          shown.is_launch && frame_ > 0 ? ", at its launch" : "")),
            report::Color::kBlue, style_) +
        "\n";
  }
  if (shown.function.empty()) return;
  if (std::exchange(shown_function_, shown.function) != shown.function || is_new) {
    say(fmt::format("{} at {}:{}", describe_call(debugger_.replay(), shown), shown.where.file,
                    shown.where.line));
  }
  show_source(shown.where, 0);
}

StackFrame Prompt::frame() const {
  const std::vector<StackFrame> stack = stack_of(debugger_.replay(), debugger_.thread());
  return frame_ < stack.size() ? stack[frame_] : StackFrame();
}

void Prompt::select(const StackFrame& frame) {
  if (frame.thread == nullptr) return;
  if (!frame.is_launch) debugger_.choose_thread(frame.thread->id);
  const std::vector<StackFrame> stack = stack_of(debugger_.replay(), debugger_.thread());
  const auto same = std::ranges::find_if(stack, [&](const StackFrame& each) {
    return each.thread != nullptr && each.thread->id == frame.thread->id &&
           each.frame == frame.frame && each.position.scope == frame.position.scope;
  });
  frame_ = same == stack.end() ? 0 : std::size_t(same - stack.begin());
}

void Prompt::select_frame(std::int64_t frame) {
  const auto frames = std::ssize(stack_of(debugger_.replay(), debugger_.thread()));
  if (frames == 0) throw InputError("no thread is running; `start` goes to the first line");
  if (frame < 0 || frame >= frames)
    throw InputError(fmt::format("the frames are numbered from 0 to {}", frames - 1));
  frame_ = std::size_t(frame);
  shown_function_.clear();
  show_place();
}

void Prompt::choose_thread(Words operands) {
  sim::ThreadId thread = debugger_.thread();
  for (std::string_view part = "thread"; !operands.empty(); part = take_word(operands)) {
    const auto number = std::uint32_t(number_in(take_word(operands)));
    const std::vector<sim::TaskId>& grids = debugger_.replay().task_of_grid();
    if (part == "thread") {
      thread.thread = number;
    } else if (part == "block") {
      thread.block = number;
    } else if (part == "grid" && number < grids.size()) {
      thread.task = grids[number];
    } else {
      throw InputError(fmt::format("there is no {} {}", part, number));
    }
  }
  debugger_.choose_thread(thread);
  select_frame(0);
}

}  // namespace cdplab::debug
