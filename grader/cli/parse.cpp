#include "cli/parse.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/errors.hpp"
#include "base/installation.hpp"

namespace cdplab::cli {
namespace {

void declare_option(CLI::App& app, const Option& option, Arguments& arguments) {
  const auto keep = [&arguments, name = option.name](const CLI::results_t& values) {
    arguments.given[name] = values;
    return true;
  };
  if (option.value.empty() && !option.is_positional()) {
    const auto set = [keep] { keep({}); };
    app.add_flag_callback(option.name, set, option.help);
    return;
  }
  CLI::Option* declared = app.add_option(option.name, keep, option.help);
  declared->type_name(option.value)->required(option.required);
  if (option.repeated && option.is_positional()) declared->expected(1, -1)->allow_extra_args();
  if (option.repeated) declared->take_all();
  if (!option.choices.empty()) declared->check(CLI::IsMember(option.choices));
}

/// The first word that is neither an option nor the value of `--course`.
std::string command_word(const std::vector<std::string>& words) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (!words[index].starts_with('-')) return words[index];
    if (words[index] == course_option().name) ++index;
  }
  return "";
}

/// Moves what follows `--` out of the words.
std::vector<std::string> take_rest(std::vector<std::string>& words) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes == words.end()) return {};
  std::vector<std::string> rest(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return rest;
}

/// Not CLI11's footer, which some of its versions fold into a paragraph.
std::string end_of_help(const Command* command) {
  const std::string program = command_name();
  if (command == nullptr) {
    return fmt::format(
        "{}\n\nEach command has examples: {} check --help\n",
        installed_folder().empty()
            ? fmt::format("Start with:\n  {} check", program)
            : fmt::format("Start with:\n  {0} init my-labs\n  cd my-labs\n  {0} check", program),
        program);
  }
  std::string text = "Examples:\n";
  for (const std::string& words : command->examples)
    text += fmt::format("  {} {}\n", program, words);
  return text;
}

std::string no_such_command(const std::string& word) {
  const bool is_launchers =
      word == "test" || word == "bench" || word == "fuzz" || word == "sanitize";
  return is_launchers
             ? fmt::format("'{0}' needs cdplab's sources: in a checkout, run ./cdplab {0}", word)
             : fmt::format("there is no command '{}'\nSee: {} --help", word, command_name());
}

}  // namespace

Invocation parse_command_line(std::span<const Command> commands, std::vector<std::string> words,
                              const std::string& version) {
  const std::string word = command_word(words);
  const auto found = std::ranges::find(commands, word, &Command::name);
  const Command* named = found == commands.end() ? nullptr : &*found;
  if (named == nullptr && !word.empty()) throw InputError(no_such_command(word));

  Invocation invocation;
  CLI::App app("A teaching lab for CUDA Dynamic Parallelism", command_name());
  app.set_version_flag("--version", "cdplab " + version);
  app.require_subcommand(0, 1)->fallthrough();
  declare_option(app, course_option(), invocation.arguments);
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    const bool is_for_students = command.audience == Audience::kStudents;
    subcommand->group(command.hidden ? "" : is_for_students ? "For students" : "For instructors");
    subcommand->callback([&] { invocation.command = &command; });
    for (const Option& option : command.options) {
      declare_option(*subcommand, option, invocation.arguments);
    }
  }

  if (named != nullptr && named->takes_rest) invocation.arguments.rest = take_rest(words);
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}{}", app.help(), end_of_help(named));
    return {};
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}\nSee: {} {}--help", error.what(), command_name(),
                                 word.empty() ? "" : word + " "));
  }
  if (invocation.command == nullptr) {
    throw InputError("no command was given\n\n" + app.help() + end_of_help(nullptr));
  }
  return invocation;
}

}  // namespace cdplab::cli
