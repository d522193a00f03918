/// @file
/// `cdplab profile`: counts the work of a program or an answer, and estimates its time on a card.

#include "cli/profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/profile/profiler.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "cli/context.hpp"
#include "cli/run.hpp"
#include "compile/source.hpp"
#include "execute/host/host_run.hpp"
#include "explain/compiler_advice.hpp"
#include "explain/explain_speed.hpp"
#include "grade/comparison.hpp"
#include "report/profile/profile_report.hpp"
#include "report/recognise.hpp"

namespace cdplab::cli {
namespace {

constexpr std::size_t kLargestCardFile = 1 << 16;

/// The files that the command writes, which are claimed before any long work.
class ProfileOutputs {
 public:
  explicit ProfileOutputs(const Arguments& arguments)
      : json_(output_file(arguments, "--report", report::is_report)),
        page_(output_file(arguments, "--html", report::is_page)) {}

  void write(const report::ProfileReport& made, const report::SourceLookup& sources,
             std::FILE* stream) const {
    if (json_) json_->write(report::profile_document(made));
    if (page_) page_->write(report::profile_page(made, sources));
    fmt::print(stream, "{}", report::format_profile(made, sources, terminal_style(stream)));
  }

 private:
  std::optional<OutputFile> json_;
  std::optional<OutputFile> page_;
};

std::optional<analysis::CardCosts> chosen_costs(const Arguments& arguments) {
  if (!arguments.has("--card")) return std::nullopt;
  const std::string file = arguments.text("--card");
  return analysis::parse_card(compile::source_text(read_file(file, kLargestCardFile)), file);
}

void refuse_options(const Arguments& arguments, const std::vector<std::string>& names,
                    std::string_view meant_for) {
  for (const std::string& name : names) {
    if (arguments.has(name)) throw InputError(fmt::format("{} is only for {}", name, meant_for));
  }
}

int profile_program(const Arguments& arguments) {
  refuse_options(arguments, {"--file", "--case", "--set"}, "a lab");
  if (arguments.text("--gpu") == "on") throw InputError("--gpu on is only for a lab");
  const ProfileOutputs outputs(arguments);
  const analysis::CardCosts costs = chosen_costs(arguments).value_or(analysis::h100_costs());
  const execute::ProgramSettings settings = program_settings(arguments);
  compile::ProgramRequest request = program_request(arguments, arguments.all("TARGET"));
  request.optimized = true;
  const compile::HostProgram host = compile::build_program(request);
  report::ProfileReport made{.title = request.sources.front(), .file = host.files.front().name};
  if (has_error(host.findings)) {
    made.profile = {.card = costs.name,
                    .ending = Ending::kStopped,
                    .findings = explain::advise_on_build(host.findings, sources_of(host))};
    outputs.write(made, sources_of(host), stderr);
    return kExitFailed;
  }

  const analysis::ProbedProgram probed(execute::modules_of(host.ptx), execute::user_files_of(host),
                                       costs);
  analysis::Profiler profiler(probed);
  execute::ProgramRun ran = execute::run_whole_program(
      host, probed.program, settings, {.observers = {&profiler}, .finds_races = false});
  using End = execute::ProgramRun::End;
  const bool was_cut_short = ran.end != End::kByProgram || ran.exit.signal != 0;
  if (was_cut_short && ran.run.ending == Ending::kFinished) ran.run.ending = Ending::kStopped;
  made.profile = profiler.finish(ran.run.ending);
  explain::add_findings(made.profile, ran.run);
  made.notes = explain::estimate_caveats(ran.run, command_name() + " run");
  fmt::print(stderr, "\n");
  outputs.write(made, sources_of(host), stderr);
  tell_ending(ran);
  return ran.run.ending == Ending::kFinished ? ran.exit.status : ran.exit_status();
}

int profile_lab(const Arguments& arguments) {
  std::vector<std::string> for_programs = {"--work-scale"};
  for (const Option& option : build_options()) for_programs.push_back(option.name);
  refuse_options(arguments, for_programs, "a whole program");
  if (!arguments.rest.empty()) throw InputError("only a whole program takes arguments after --");
  const ProfileOutputs outputs(arguments);
  const std::optional<analysis::CardCosts> costs = chosen_costs(arguments);
  const course::Lab lab = open_own_course(arguments).load(arguments.text("TARGET"));
  const grade::Answer answer =
      arguments.has("--file") ? read_answer(arguments.text("--file")) : read_work(lab);
  const auto card_source_of_user = card_source(arguments);
  gpu::Card* card = card_source_of_user ? card_source_of_user() : nullptr;
  compile::Compiler compiler(compile_options(arguments));
  grade::Comparison compared = grade::compare_versions(compiler, lab, answer,
                                                       {.case_name = arguments.text("--case"),
                                                        .assignments = arguments.all("--set"),
                                                        .costs = costs ? &*costs : nullptr,
                                                        .card = card,
                                                        .threads = check_threads()});
  report::ProfileReport made{.title = fmt::format("{}, case {}", lab.name, compared.case_name),
                             .file = answer.display_name,
                             .profile = std::move(compared.answer.profile),
                             .versions = std::move(compared.versions),
                             .notes = explain::estimate_caveats(
                                 compared.answer.run, command_name() + " check " + lab.name)};
  for (const std::string& each : arguments.all("--set")) made.title += ", " + each;
  made.notes.insert(made.notes.end(), compared.notes.begin(), compared.notes.end());
  if (std::ranges::any_of(made.versions, [](const Version& each) { return bool(each.measured); })) {
    made.measured_on = card->name();
  }
  const std::string source = compile::source_text(answer.source);
  outputs.write(
      made,
      [&](const std::string& file) {
        return file == answer.display_name ? std::optional(source) : std::nullopt;
      },
      stdout);
  if (made.profile.ending == Ending::kUnsupported) return kExitCannotJudge;
  return made.profile.ending == Ending::kFinished ? kExitPassed : kExitFailed;
}

int run_profile(const Arguments& arguments) {
  show_status_when_slow();
  const std::vector<std::string> targets = arguments.all("TARGET");
  const bool is_program = targets.size() > 1 || arguments.has("-x") ||
                          std::filesystem::path(targets.front()).has_extension();
  if (!is_program) return profile_lab(arguments);
  return with_interrupts_caught(arguments, profile_program);
}

}  // namespace

std::string estimate_line(grade::Grader& grader, const course::Lab& lab,
                          const grade::Answer& answer) {
  if (lab.profile.flat_file.empty()) return "";
  grade::Comparison compared;
  try {
    compared =
        grade::compare_versions(grader.compiler(), lab, answer, {.threads = check_threads()});
  } catch (const CannotJudge&) {
    return "";  // The verdict stands, and `profile` tells what is wrong.
  }
  if (compared.versions.empty() || compared.answer.run.work.refused_launches > 0) return "";
  std::vector<std::string> parts;
  parts.reserve(compared.versions.size());
  for (const Version& version : compared.versions) {
    parts.push_back(fmt::format("{} {}", parts.empty() ? "yours" : version.name,
                                describe_time(version.cost.microseconds)));
  }
  return fmt::format("Estimate on an H100: {} ({} profile {})\n", fmt::join(parts, ", "),
                     command_name(), lab.name);
}

Command profile_command() {
  std::vector<Option> options = {
      {.name = "TARGET",
       .help = "A lab, or a program's sources. The program's own arguments go after --",
       .required = true,
       .repeated = true},
      {"--report", "FILE", "Also write the profile as JSON"},
      {"--html", "FILE", "Also write a page that draws it"},
      {"--card", "FILE", "Estimate for the card of this file, in place of an H100"},
      {"--file", "FILE", "In a lab: profile this file in place of the lab's own"},
      {"--case", "CASE", "In a lab: use this case"},
      {.name = "--set",
       .value = "NAME=VALUE",
       .help = "In a lab: give a scalar parameter another value",
       .repeated = true},
      gpu_option()};
  const std::vector<Option> building = build_options();
  options.insert(options.end(), building.begin(), building.end());
  options.insert(
      options.end(),
      {{"--work-scale", "N", "Allow N times as much work before giving up"}, no_cache_option()});
  return {.name = "profile",
          .summary = "Count a program's work, estimate its time on a GPU, and say what would pay",
          .options = std::move(options),
          .run = run_profile,
          .takes_rest = true};
}

}  // namespace cdplab::cli
