/// @file
/// `cdplab run`: a whole CUDA program on the simulator, with every check.

#include "cli/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "base/installation.hpp"
#include "base/interrupt.hpp"
#include "base/shell.hpp"
#include "base/words.hpp"
#include "cli/context.hpp"
#include "compile/host/register_counts.hpp"
#include "execute/host/host_run.hpp"
#include "explain/causes.hpp"
#include "explain/compiler_advice.hpp"
#include "report/brief.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/recognise.hpp"
#include "sim/schedule.hpp"

namespace cdplab::cli {
namespace {

std::string run_again_command(const Arguments& arguments, const std::string& schedule) {
  std::string command = command_name() + " run";
  for (const std::string& file : arguments.all("FILE")) command += " " + shell_word(file);
  for (const char* option : {"-I", "-D", "-L", "-l", "-x", "--work-scale"}) {
    for (const std::string& value : arguments.all(option)) {
      command += fmt::format(" {} {}", option, shell_word(value));
    }
  }
  command += " --schedule " + shell_word(schedule);
  if (!arguments.rest.empty()) command += " --";
  for (const std::string& word : arguments.rest) command += " " + shell_word(word);
  return command;
}

execute::ProgramRun run_built(const compile::ProgramRequest& request,
                              const compile::HostProgram& host,
                              const execute::ProgramSettings& settings) {
  if (has_error(host.findings)) return {.run = {.schedule = settings.schedule.name}};
  const sim::Program program(execute::modules_of(host.ptx), execute::user_files_of(host));
  return execute::run_whole_program(host, program, settings,
                                    {.count_registers = compile::RegisterCounts(request)});
}

int build_and_run(const Arguments& arguments) {
  const execute::ProgramSettings settings = program_settings(arguments);
  const auto report_file = output_file(arguments, "--report", report::is_report);
  const auto page_file = output_file(arguments, "--html", report::is_page);
  const compile::ProgramRequest request = program_request(arguments, arguments.all("FILE"));
  const compile::HostProgram host = compile::build_program(request);
  execute::ProgramRun ran = run_built(request, host, settings);

  std::vector<Finding>& findings = ran.run.findings;
  for (Finding& finding : findings) {
    finding.replay = run_again_command(arguments, settings.schedule.name);
    if (finding.kind == Kind::kWorkLimit) {
      finding.notes.emplace_back("if the program is only long, allow it more with --work-scale 10");
    }
  }
  findings = explain::fold_under_causes(std::move(findings));
  const std::vector<Finding> of_build = explain::advise_on_build(host.findings, sources_of(host));
  findings.insert(findings.begin(), of_build.begin(), of_build.end());
  const int status = ran.exit_status();
  if (arguments.has("--brief")) {
    fmt::print(stderr, "{}", report::format_brief(findings, host.files.front().name));
  } else {
    show_run_findings(findings, sources_of(host));
  }
  tell_ending(ran);
  if (report_file) report_file->write(report::findings_document(findings));
  if (page_file) {
    page_file->write(report::run_page(ran.run, host.files.front().name, sources_of(host), status));
  }
  return status;
}

int run_whole_program(const Arguments& arguments) {
  show_status_when_slow();
  return with_interrupts_caught(arguments, build_and_run);
}

}  // namespace

std::vector<Option> build_options() {
  return {{.name = "-I", .value = "DIR", .help = "Look for headers here too", .repeated = true},
          {.name = "-D", .value = "NAME[=VALUE]", .help = "Define a macro", .repeated = true},
          {.name = "-L", .value = "DIR", .help = "Look for libraries here too", .repeated = true},
          {.name = "-l",
           .value = "NAME",
           .help = "Link the host code with a library",
           .repeated = true},
          {.name = "-x",
           .value = "LANGUAGE",
           .help = "With cu, take every source as CUDA, whatever its name",
           .choices = {"cu"}}};
}

execute::ProgramSettings program_settings(const Arguments& arguments) {
  constexpr std::int64_t kLargestWorkScale = 1'000'000;
  const std::string schedule = arguments.text("--schedule", sim::standard_schedules().front());
  const auto scale = std::uint64_t(arguments.integer("--work-scale", 1, kLargestWorkScale, 1));
  return {.schedule = sim::schedule_named(schedule),
          .work_limits = execute::whole_program_limits(scale),
          .arguments = arguments.rest};
}

compile::ProgramRequest program_request(const Arguments& arguments,
                                        std::vector<std::string> sources) {
  return {.sources = std::move(sources),
          .include_folders = arguments.all("-I"),
          .definitions = arguments.all("-D"),
          .library_folders = arguments.all("-L"),
          .libraries = arguments.all("-l"),
          .is_all_cuda = arguments.has("-x"),
          .cache = compile_options(arguments).cache};
}

report::SourceLookup sources_of(const compile::HostProgram& program) {
  return [&program](const std::string& name) -> std::optional<std::string> {
    const std::string* text = program.text_of(name);
    if (text == nullptr) return std::nullopt;
    return *text;
  };
}

void show_run_findings(const std::vector<Finding>& findings, const report::SourceLookup& sources) {
  if (findings.empty()) return;
  const report::Style style = terminal_style(stderr);
  for (const Finding& finding : findings) {
    fmt::print(stderr, "\n{}", report::format_finding(finding, sources, style));
  }
  const auto errors = std::ranges::count(findings, Severity::kError, &Finding::severity);
  fmt::print(stderr, "\ncdplab: {}, {}\n", count_of(errors, "error"),
             count_of(std::ssize(findings) - errors, "warning"));
}

void tell_ending(const execute::ProgramRun& ran) {
  using End = execute::ProgramRun::End;
  if (!ran.untried.empty()) fmt::print(stderr, "cdplab: note: {}\n", ran.untried);
  if (ran.end == End::kInterrupted) {
    fmt::print(stderr, "cdplab: interrupted, so work that was still queued is not judged\n");
  } else if (ran.end == End::kCannotJudge) {
    fmt::print(stderr, "cdplab: could not judge this program\n");
  } else if (ran.end == End::kByProgram && ran.exit.signal != 0) {
    fmt::print(stderr, "cdplab: the program {}\n", ran.exit.describe());
  }
}

int with_interrupts_caught(const Arguments& arguments, int (*command)(const Arguments&)) {
  catch_interrupts();
  // Nobody may be reading the output any more, as after `| head`. Unlike an ignored signal, a
  // handler is not passed on to the program.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  try {
    return command(arguments);
  } catch (const Interrupted& interrupt) {
    return 128 + interrupt.signal;
  }
}

Command run_command() {
  std::vector<Option> options = build_options();
  options.insert(options.begin(), {.name = "FILE",
                                   .help = "Its sources (.cu, .cpp). Its own arguments go after --",
                                   .required = true,
                                   .repeated = true});
  options.insert(
      options.end(),
      {{"--schedule", "SCHEDULE", "children-last (the default), children-first or random:SEED"},
       brief_option(),
       {"--report", "FILE", "Also write the findings as JSON"},
       {"--html", "FILE", "Also write a page with the findings and the launch tree"},
       {"--work-scale", "N", "Allow N times as much work before giving up"},
       no_cache_option()});
  return {.name = "run",
          .summary = "Run a whole CUDA program on the simulator, with every check",
          .options = std::move(options),
          .run = run_whole_program,
          .takes_rest = true};
}

}  // namespace cdplab::cli
