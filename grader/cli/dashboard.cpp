#include "cli/dashboard.hpp"

#include <fmt/core.h>

#include <iostream>
#include <sstream>
#include <utility>

#include "cli/context.hpp"
#include "cli/debug.hpp"

namespace cdplab::cli {

Command hint_command();

void Dashboard::show(Shown shown) {
  shown_ = std::move(shown);
  finding_ = 0;
  message_.clear();
  draw();
}

void Dashboard::tell(const std::string& message) {
  message_ = report::printable(message);
  draw();
}

std::string Dashboard::keys() const {
  const grade::Result& result = shown_.result;
  std::string text;
  if (result.status == grade::Status::kFailed && shown_.has_hints) text += "h hint  ";
  if (result.findings.size() > 1)
    text += fmt::format("n next finding ({}/{})  ", finding_ + 1, result.findings.size());
  text += "a all output  ";
  if (!result.ran_on.empty()) text += "d debugger  ";
  return text + "q quit";
}

void Dashboard::draw() {
  const report::Style style = terminal_style(stdout);
  is_aside_ = false;
  drawn_in_ = Screen::window();
  const std::string page = shown_.result.lab.empty()
                               ? ""
                               : format_glance(shown_.result, finding_, shown_.next_step, style);
  Screen::show(fit_window(
      page, paint(message_.empty() ? keys() : message_, report::Color::kBold, style), drawn_in_));
}

Arguments Dashboard::arguments_for_lab() const {
  Arguments arguments = arguments_;
  arguments.given["LAB"] = {shown_.result.lab};
  return arguments;
}

void Dashboard::open_debugger() {
  Arguments arguments = arguments_for_lab();
  const std::vector<Finding>& findings = shown_.result.findings;
  std::istringstream words(findings.empty() ? "" : report::debug_command(findings[finding_]));
  for (std::string word, value; words >> word;) {
    if ((word == "--case" || word == "--schedule" || word == "--at") && words >> value)
      arguments.given[word] = {value};
  }
  Screen::lend([&] { debug_at_prompt(arguments); });
  std::cin.clear();
  std::clearerr(stdin);
}

void Dashboard::act(char key) {
  grade::Result& result = shown_.result;
  if (key == 'n' && !result.findings.empty()) {
    finding_ = (finding_ + 1) % result.findings.size();
  } else if (key == 'd' && !result.ran_on.empty()) {
    open_debugger();
  } else if (key == 'h' && shown_.has_hints) {
    Screen::show("");
    hint_command().run(arguments_for_lab());
    is_aside_ = true;
  } else if (key == 'a') {
    if (result.debug_output.omitted > 0)
      result.debug_output = shown_.whole_output(result.debug_output.case_name);
    Screen::leave_page();
    fmt::print("\n{}",
               report::format_result(result, terminal_style(stdout), result.findings.size()));
    is_aside_ = true;
  }
  is_aside_ ? fmt::print("\nAny key goes back.") : draw();
}

bool Dashboard::wait(std::chrono::milliseconds patience) {
  constexpr char kCtrlD = 4;
  const std::optional<char> key = Screen::key(patience);
  if (key == kCtrlD || (key == 'q' && !is_aside_)) return false;
  if (key && !is_aside_ && message_.empty()) {
    try {
      act(*key);
    } catch (const std::runtime_error& error) {
      tell(error.what());
    }
  } else if (key || (!is_aside_ && Screen::window() != drawn_in_)) {
    message_.clear();
    draw();
  }
  return true;
}

}  // namespace cdplab::cli
