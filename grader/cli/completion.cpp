/// @file
/// `cdplab completion`, and `cdplab complete`, which those scripts ask at each Tab. So they know
/// no command themselves, and offer the labs of the folder that the user is in.

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cli/context.hpp"
#include "sim/schedule.hpp"

namespace cdplab::cli {
namespace {

constexpr const char* kBashScript = R"sh(# bash completion for cdplab
_cdplab() {
  local offers word=${COMP_WORDS[COMP_CWORD]} program=${1/#\~\//$HOME/}
  if offers=$("$program" complete -- "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$word" 2>/dev/null); then
    [[ -z $offers ]] || mapfile -t COMPREPLY < <(cut -f 1 <<<"$offers")
  else
    compopt -o default
  fi
}
complete -F _cdplab cdplab
)sh";

constexpr const char* kZshScript = R"sh(#compdef cdplab
_cdplab() {
  local text program=${(Q)words[1]/#\~\//$HOME/}
  local -a offers
  if text=$("$program" complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null); then
    offers=(${(f)${${text//:/\\:}//$'\t'/:}})
    _describe cdplab offers
  else
    compset -P 1 '--*='
    _files
  fi
}
if [[ $funcstack[1] == _cdplab ]]; then _cdplab "$@"; else compdef _cdplab cdplab; fi
)sh";

constexpr const char* kFishScript = R"sh(# fish completion for cdplab
function __cdplab_offers
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    set -e words[1]
    $program complete -- $words "$word" 2>/dev/null; or __fish_complete_path "$word"
end
complete -c cdplab -f -a '(__cdplab_offers)'
)sh";

/// The exit status that leaves it to the shell to offer files.
constexpr int kOfferFiles = 1;

/// Each word, with what it means.
using Offers = std::map<std::string, std::string>;

/// Follows a command line up to the word that is being typed.
class Completer {
 public:
  void take(const std::string& word) {
    if (awaited_) {
      if (word == "=") return;  // bash splits `--gpu=on` into three words.
      arguments_.given[std::exchange(awaited_, {})->name].push_back(word);
    } else if (word == "--") {
      is_past_options_ = true;
    } else if (word.starts_with('-')) {
      take_option(word);
    } else if (!command_) {
      const auto found = std::ranges::find(commands_, word, &Command::name);
      command_ = found == commands_.end() ? Command() : *found;
      options_.insert(options_.end(), command_->options.begin(), command_->options.end());
    } else if (const Option* option = next_positional()) {
      arguments_.given[option->name].push_back(word);
    }
  }

  /// Nothing where the word is a path.
  [[nodiscard]] std::optional<Offers> offers_for(const std::string& word) const {
    if (is_past_options_) return std::nullopt;
    if (awaited_) return values_of(*awaited_);
    if (!command_ && !word.starts_with('-')) return visible_commands();
    const Option* positional = next_positional();
    if (positional != nullptr && !word.starts_with('-')) return values_of(*positional);
    Offers offers = {{"--help", "Show the options, with examples"}};
    if (!command_) offers["--version"] = "Show the version";
    for (const Option& option : options_) {
      if (!option.is_positional()) offers[option.name] = option.help;
    }
    return offers;
  }

 private:
  void take_option(const std::string& word) {
    const std::size_t equals = word.find('=');
    const auto option = std::ranges::find(options_, word.substr(0, equals), &Option::name);
    if (option == options_.end() || option->value.empty()) return;
    if (equals == std::string::npos) {
      awaited_ = *option;
    } else {
      arguments_.given[option->name].push_back(word.substr(equals + 1));
    }
  }

  [[nodiscard]] const Option* next_positional() const {
    const auto found = std::ranges::find_if(options_, [&](const Option& option) {
      return option.is_positional() && (option.repeated || !arguments_.has(option.name));
    });
    return found == options_.end() ? nullptr : &*found;
  }

  [[nodiscard]] Offers visible_commands() const {
    Offers offers;
    for (const Command& command : commands_) {
      if (!command.hidden) offers[command.name] = command.summary;
    }
    return offers;
  }

  [[nodiscard]] course::Course course() const {
    const bool is_own = command_->audience == Audience::kStudents;
    return course::Course(is_own ? own_course_options(arguments_) : course_options(arguments_));
  }

  [[nodiscard]] std::optional<Offers> values_of(const Option& option) const {
    const std::string& kind = option.is_positional() ? option.name : option.value;
    Offers offers;
    if (!option.choices.empty()) {
      for (const std::string& choice : option.choices) offers[choice];
    } else if (kind == "LAB" || kind == "A,B") {
      const course::Course labs = course();
      for (const course::LabName& lab : labs.names()) offers[lab.name] = lab.folder;
    } else if (kind == "CASE" && arguments_.has("LAB")) {
      for (const course::Case& each : course().load(arguments_.text("LAB")).cases) {
        if (!each.hidden) offers[each.name] = each.about;
      }
    } else if (kind == "SCHEDULE") {
      for (const std::string& name : sim::standard_schedules()) offers[name];
    } else if (kind == "FILE" || kind == "DIR" || kind == "CSV" || kind == "SUBMISSIONS" ||
               kind == "RESULTS") {
      return std::nullopt;
    }
    return offers;
  }

  std::vector<Command> commands_ = all_commands();
  std::optional<Command> command_;
  std::vector<Option> options_ = {course_option()};
  std::optional<Option> awaited_;
  Arguments arguments_;
  bool is_past_options_ = false;
};

int run_complete(const Arguments& arguments) {
  std::vector<std::string> words = arguments.rest;
  if (words.empty() || words.back() == "=") words.emplace_back();
  const std::string whole = words.back();
  std::string word = whole;
  words.pop_back();
  if (const std::size_t equals = word.find('='); word.starts_with("--") && equals != word.npos) {
    words.push_back(word.substr(0, equals));
    word.erase(0, equals + 1);
  }
  word.erase(0, word.rfind(',') + 1);

  Completer completer;
  for (const std::string& earlier : words) completer.take(earlier);
  const std::optional<Offers> offers = completer.offers_for(word);
  if (!offers) return kOfferFiles;
  const std::string kept = whole.substr(0, whole.size() - word.size());
  for (const auto& [offer, meaning] : *offers) {
    if (!offer.starts_with(word)) continue;
    fmt::print("{}{}{}{}\n", kept, report::printable(offer), meaning.empty() ? "" : "\t",
               report::printable(meaning));
  }
  return kExitPassed;
}

int run_completion(const Arguments& arguments) {
  const std::string shell = arguments.text("SHELL");
  fmt::print("{}", shell == "bash" ? kBashScript : shell == "zsh" ? kZshScript : kFishScript);
  return kExitPassed;
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .summary = "Print the script that lets a shell complete commands and labs",
          .options = {{.name = "SHELL",
                       .help = "The shell that will read it",
                       .required = true,
                       .choices = {"bash", "zsh", "fish"}}},
          .run = run_completion};
}

Command complete_command() {
  return {.name = "complete",
          .summary = "List what the last of the words after -- may become",
          .run = run_complete,
          .takes_rest = true,
          .hidden = true};
}

}  // namespace cdplab::cli
