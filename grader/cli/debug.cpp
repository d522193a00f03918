/// @file
/// `cdplab debug`: the debugger, at a prompt or for an editor.

#include "cli/debug.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>
#include <iostream>

#include "base/errors.hpp"
#include "cli/context.hpp"
#include "cli/debug_target.hpp"
#include "cli/run.hpp"
#include "debug/dap/adapter.hpp"
#include "debug/dap/framing.hpp"
#include "debug/narration.hpp"
#include "debug/prompt.hpp"

namespace cdplab::cli {
namespace {

volatile std::sig_atomic_t has_ctrl_c = 0;

/// While it lives, Ctrl-C pauses the run instead of ending the program.
class CtrlCPauses {
 public:
  CtrlCPauses() : before_(std::signal(SIGINT, [](int) { has_ctrl_c = 1; })) {}
  ~CtrlCPauses() { std::signal(SIGINT, before_); }
  CtrlCPauses(const CtrlCPauses&) = delete;
  CtrlCPauses& operator=(const CtrlCPauses&) = delete;

 private:
  void (*before_)(int);
};

void converse(debug::Prompt& prompt) {
  const bool is_typed = isatty(STDIN_FILENO) != 0;
  const CtrlCPauses ctrl_c;
  std::string last;
  for (std::string line; !prompt.has_quit();) {
    fmt::print("(cdplab) ");
    std::fflush(stdout);
    if (!std::getline(std::cin, line)) return fmt::print("quit\n");
    if (!is_typed) fmt::print("{}\n", report::printable(line.substr(0, line.find('\r'))));
    if (is_typed && line.empty() && debug::Prompt::is_repeatable(last)) line = last;
    last = line;
    has_ctrl_c = 0;
    fmt::print("{}", prompt.execute(line));
  }
}

/// The editor's requests, which are read ahead during a long move to see if one ends it.
class Requests {
 public:
  /// Nothing once the editor has gone.
  std::optional<std::string> next() {
    while (waiting_.empty() && !has_ended_) {
      if (!trouble_.empty()) throw InputError(trouble_);
      read_some();
    }
    if (waiting_.empty()) return std::nullopt;
    std::string body = std::move(waiting_.front());
    waiting_.pop_front();
    return body;
  }

  bool wants_pause() {
    pollfd input{STDIN_FILENO, POLLIN};
    const std::size_t known = waiting_.size();
    if (!has_ended_ && poll(&input, 1, 0) > 0) read_some();
    return std::any_of(waiting_.begin() + std::ptrdiff_t(known), waiting_.end(),
                       debug::dap::Adapter::interrupts);
  }

 private:
  void read_some() {
    std::array<char, 1 << 16> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    has_ended_ = count <= 0;
    reader_.feed({bytes.data(), std::size_t(std::max<ssize_t>(count, 0))});
    try {
      while (std::optional<std::string> body = reader_.next()) waiting_.push_back(std::move(*body));
    } catch (const InputError& error) {
      trouble_ = error.what();
    }
  }

  debug::dap::MessageReader reader_;
  std::deque<std::string> waiting_;
  std::string trouble_;
  bool has_ended_ = false;
};

/// A launch request, as the options that would say the same.
Arguments with_launch(Arguments arguments, const debug::dap::Json& launch) {
  if (launch.contains("cwd")) std::filesystem::current_path(launch.at("cwd").get<std::string>());
  for (const auto& [key, option] :
       {std::pair("lab", "LAB"), std::pair("program", "LAB"), std::pair("file", "--file"),
        std::pair("case", "--case"), std::pair("schedule", "--schedule"),
        std::pair("course", "--course"), std::pair("includes", "-I"),
        std::pair("definitions", "-D"), std::pair("input", "--input")}) {
    const debug::dap::Json value = launch.value(key, debug::dap::Json());
    if (value.is_array()) {
      arguments.given[option] = value.get<std::vector<std::string>>();
    } else if (!value.is_null() && value != debug::dap::Json("")) {
      arguments.given[option] = {value.is_string() ? value.get<std::string>() : value.dump()};
    }
  }
  arguments.rest = launch.value("args", arguments.rest);
  return arguments;
}

int serve_editor(const Arguments& arguments) {
  Requests requests;
  debug::dap::Adapter adapter(
      {.open = [&](const auto& launch) { return debug_target(with_launch(arguments, launch)); },
       .send =
           [](const std::string& body) {
             fmt::print("{}", debug::dap::frame_message(body));
             std::fflush(stdout);
           },
       .wants_pause = [&] { return requests.wants_pause(); }});
  while (!adapter.is_over()) {
    const std::optional<std::string> body = requests.next();
    if (!body) break;
    adapter.handle(*body);
  }
  return kExitPassed;
}

int run_debug(const Arguments& arguments) {
  return arguments.has("--dap") ? serve_editor(arguments) : debug_at_prompt(arguments);
}

}  // namespace

int debug_at_prompt(const Arguments& arguments) {
  const report::Style style = terminal_style(stdout);
  try {
    debug::Debugger debugger(debug_target(arguments), [] { return has_ctrl_c != 0; });
    debug::Prompt prompt(debugger, style);
    fmt::print(
        "Debugging {}.\nTry `start`, `break LINE`, `run` or `finding`; `help` lists all "
        "commands.\n",
        report::printable(debugger.target().title));
    if (arguments.has("--at"))
      fmt::print("\n{}", prompt.execute("finding " + arguments.text("--at")));
    converse(prompt);
    return kExitPassed;
  } catch (const debug::DoesNotCompile& error) {
    for (const Finding& each : error.findings)
      fmt::print("{}\n", debug::describe_finding(each, error.files, style));
    fmt::print("There is nothing to debug until it compiles.\n");
    return kExitFailed;
  }
}

Command debug_command() {
  std::vector<Option> options = {
      {.name = "LAB",
       .help = "A lab, or a program's sources (.cu, .cpp). Its own arguments go after --",
       .repeated = true},
      {"--file", "FILE", "Debug this file in place of the lab's own"},
      {"--case", "CASE", "A public case; if left out, the first that fails"},
      {"--schedule", "SCHEDULE",
       "Such as children-first; for a lab, the first that fails if left out"},
      {"--at", "FINDING", "Start at a finding: its number, its kind, or KIND:LINE"},
      {"--dap", "", "Speak the Debug Adapter Protocol on standard input and output"},
      {"--input", "FILE", "A program's standard input"},
      {"--work-scale", "N", "Allow a program N times as much work before giving up"},
      no_cache_option()};
  for (Option& option : build_options()) options.push_back(std::move(option));
  return {.name = "debug",
          .summary = "Step through a lab's case or a whole program, forwards and backwards",
          .options = std::move(options),
          .run = run_debug,
          .takes_rest = true};
}

}  // namespace cdplab::cli
