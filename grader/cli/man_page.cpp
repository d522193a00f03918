/// @file
/// `cdplab man-page`: the table of commands as the manual page that Meson installs.

#include <fmt/format.h>

#include "base/version.hpp"
#include "cli/command.hpp"

namespace cdplab::cli {
namespace {

constexpr const char* kManOpening = R"roff(.SH NAME
cdplab \- a teaching lab for CUDA Dynamic Parallelism
.SH SYNOPSIS
.B cdplab
.I COMMAND
.RI [ OPTION ...]
.br
.B cdplab
.RB [ \fICOMMAND\fP ]
.B \-\-help
.br
.B cdplab \-\-version
.SH DESCRIPTION
You fill in a small kernel, and cdplab tells you which line is wrong and why.
It runs the compiler's code on a simulator that knows what CUDA guarantees, so it needs no GPU.
.PP
Begin with
.BR "cdplab init" ,
which lays out the labs in a new folder, and run
.B cdplab check
in there.
Every command also takes:
)roff";

constexpr const char* kManClosing = R"roff(.SH EXIT STATUS
0 for passed or done, 1 for failed, 2 for bad usage or input, and 3 for could not judge.
.SH ENVIRONMENT
.TP
.B CDPLAB_COURSE
Stands for
.BR \-\-course .
.TP
.B CDPLAB_ROOT
The folder that holds
.IR labs/ .
.TP
.B CDPLAB_CUDA
The CUDA Toolkit's folder.
.TP
.B NVCC_CCBIN
The g++ that nvcc uses.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
.B cdplab docs
shows where the whole manual is.
)roff";

std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  for (const char letter : text) {
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
  }
  return escaped;
}

std::string usage_of(const Option& option) {
  if (option.is_positional()) {
    return fmt::format("\\fI{}\\fR{}", roff(option.name), option.repeated ? "..." : "");
  }
  const std::string value =
      option.choices.empty() ? option.value : fmt::to_string(fmt::join(option.choices, "|"));
  return fmt::format("\\fB{}\\fR{}", roff(option.name),
                     value.empty() ? "" : " \\fI" + roff(value) + "\\fR");
}

void print_man_option(const Option& option) {
  fmt::print(".TP\n{}\n{}.\n", usage_of(option), roff(option.help));
}

void print_man_command(const Command& command) {
  fmt::print(".SS cdplab {}", roff(command.name));
  for (const Option& option : command.options) {
    if (option.required) {
      fmt::print(" {}", usage_of(option));
    } else if (option.is_positional()) {
      fmt::print(" [{}]", usage_of(option));
    }
  }
  fmt::print("\n{}.\n", roff(command.summary));
  for (const Option& option : command.options) print_man_option(option);
  fmt::print(".PP\nFor example:\n.RS 4\n.nf\n");
  for (const std::string& words : command.examples) {
    fmt::print("cdplab {}\n", roff(words));
  }
  fmt::print(".fi\n.RE\n");
}

int run_man_page(const Arguments& /*arguments*/) {
  fmt::print(".TH CDPLAB 1 \"\" \"cdplab {}\" \"User Commands\"\n{}", version(), kManOpening);
  print_man_option(course_option());
  std::string_view section;
  for (const Command& command : all_commands()) {
    if (command.hidden) continue;
    const std::string_view wanted =
        command.audience == Audience::kStudents ? "STUDENTS" : "INSTRUCTORS";
    if (section != wanted) fmt::print(".SH COMMANDS FOR {}\n", section = wanted);
    print_man_command(command);
  }
  fmt::print("{}", kManClosing);
  return kExitPassed;
}

}  // namespace

Command man_page_command() {
  return {
      .name = "man-page", .summary = "Print the manual page", .run = run_man_page, .hidden = true};
}

}  // namespace cdplab::cli
