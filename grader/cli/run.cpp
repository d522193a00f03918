/// @file
/// `cdplab run`: a whole CUDA program on the simulator, with every check.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "base/installation.hpp"
#include "base/shell.hpp"
#include "base/words.hpp"
#include "cli/context.hpp"
#include "cudart/program/build.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/recognise.hpp"
#include "sim/schedule.hpp"

namespace cdplab::cli {
namespace {

constexpr const char* kRunSchedule = "children-last";
constexpr std::int64_t kLargestWorkScale = 1'000'000;

std::string run_again_command(const Arguments& arguments, const std::string& schedule) {
  std::string command = command_name() + " run";
  for (const std::string& file : arguments.all("FILE")) command += " " + shell_word(file);
  for (const char* option : {"-I", "-D", "--work-scale"}) {
    for (const std::string& value : arguments.all(option)) {
      command += fmt::format(" {} {}", option, shell_word(value));
    }
  }
  command += " --schedule " + shell_word(schedule);
  if (!arguments.rest.empty()) command += " --";
  for (const std::string& word : arguments.rest) command += " " + shell_word(word);
  return command;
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

int run_whole_program(const Arguments& arguments) {
  const std::string schedule = sim::schedule_named(arguments.text("--schedule", kRunSchedule)).name;
  const cudart::Settings settings{
      .schedule = schedule,
      .work_scale = std::uint64_t(arguments.integer("--work-scale", 1, kLargestWorkScale, 1)),
      .replay = run_again_command(arguments, schedule),
      .wants_page = arguments.has("--html")};
  const auto report_file = output_file(arguments, "--report", report::is_report);
  const auto page_file = output_file(arguments, "--html", report::is_page);
  const cudart::BuiltProgram program({.sources = arguments.all("FILE"),
                                      .include_folders = arguments.all("-I"),
                                      .definitions = arguments.all("-D"),
                                      .runtime_library = runtime_library(),
                                      .cache = compile_options(arguments).cache});
  const cudart::Manifest& manifest = program.manifest();
  using End = cudart::Outcome::End;
  cudart::Execution execution{.outcome = {End::kByProgram, manifest.findings}};
  if (!has_error(manifest.findings)) execution = program.run(settings, arguments.rest);
  cudart::Outcome& outcome = execution.outcome;
  const int status = outcome.exit_status(execution.exit.status);

  for (Finding& finding : outcome.findings) {
    if (finding.kind == Kind::kWorkLimit) {
      finding.notes.emplace_back("if the program is only long, allow it more with --work-scale 10");
    }
  }
  show_run_findings(outcome.findings, manifest.sources());
  if (outcome.end == End::kUnknown) {
    fmt::print(stderr, "cdplab: could not judge: the program {} before its findings were saved\n",
               execution.exit.describe());
  } else if (outcome.end == End::kCannotJudge) {
    fmt::print(stderr, "cdplab: could not judge this program\n");
  } else if (execution.exit.signal != 0) {
    fmt::print(stderr, "cdplab: the program {}\n", execution.exit.describe());
  }
  if (report_file) report_file->write(report::findings_document(outcome.findings));
  if (page_file) {
    if (outcome.page.empty()) {
      outcome.page = report::run_page({.schedule = schedule, .findings = outcome.findings},
                                      manifest.files.front().name, manifest.sources(), status);
    }
    page_file->write(outcome.page);
  }
  return status;
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Run a whole CUDA program on the simulator, with every check",
      .options =
          {{.name = "FILE",
            .help = "Its sources (.cu, .cpp). Its own arguments go after --",
            .required = true,
            .repeated = true},
           {.name = "-I", .value = "DIR", .help = "Look for headers here too", .repeated = true},
           {.name = "-D", .value = "NAME[=VALUE]", .help = "Define a macro", .repeated = true},
           {"--schedule", "SCHEDULE", "children-last (the default), children-first or random:SEED"},
           {"--report", "FILE", "Also write the findings as JSON"},
           {"--html", "FILE", "Also write a page with the findings and the launch tree"},
           {"--work-scale", "N", "Allow N times as much work before giving up"},
           no_cache_option()},
      .run = run_whole_program,
      .takes_rest = true};
}

}  // namespace cdplab::cli
