#include "cli/context.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <set>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/installation.hpp"
#include "execute/status_line.hpp"

namespace cdplab::cli {

std::vector<course::Lab> chosen_labs(const course::Course& course, const Arguments& arguments) {
  std::vector<std::string> names = arguments.items("--labs");
  for (const std::string& name : arguments.all("LAB")) names.push_back(name);
  if (names.empty() && !arguments.has("--labs")) return course.load_all();
  std::set<std::string> chosen;
  for (const std::string& name : names) chosen.insert(course.find(name).folder);
  if (chosen.empty()) throw InputError("--labs names no lab; write it as --labs 1,parent_child");
  std::vector<course::Lab> labs;
  for (const course::LabName& lab : course.names()) {
    if (chosen.contains(lab.folder)) labs.push_back(course.load(lab.folder));
  }
  return labs;
}

compile::Options compile_options(const Arguments& arguments) {
  return {.cache = arguments.has("--no-cache") ? std::filesystem::path() : user_cache_folder(),
          .is_own_work = true};
}

std::function<gpu::Card*()> card_source(const Arguments& arguments) {
  const std::string mode = arguments.text("--gpu", "auto");
  if (mode == "off") return nullptr;
  const auto opened = std::make_shared<std::optional<gpu::Opened>>();
  auto source = [opened] {
    if (!*opened) *opened = gpu::open_card();
    return (*opened)->card.get();
  };
  if (mode == "on" && source() == nullptr) {
    throw CannotJudge("--gpu=on needs a GPU, but " + (*opened)->problem +
                      ". Leave it out to use the simulator alone.");
  }
  return source;
}

std::string display_path(const std::filesystem::path& path) {
  const std::filesystem::path whole = absolute(path).lexically_normal();
  const std::filesystem::path near = whole.lexically_relative(std::filesystem::current_path());
  return near.empty() || *near.begin() == ".." ? path.lexically_normal().string() : near.string();
}

std::string manual_page(const std::filesystem::path& name) {
  const std::filesystem::path own = own_root() / "docs" / name;
  return display_path(exists(own) ? own : shipped_folder() / "docs" / name);
}

std::optional<OutputFile> output_file(const Arguments& arguments, const char* option,
                                      Recogniser is_ours, InputPaths more_inputs) {
  if (!arguments.has(option)) return std::nullopt;
  const std::filesystem::path path = arguments.text(option);
  if (!path.has_filename() || path.extension() == ".cu") {
    throw InputError(
        fmt::format("{} needs the name of a file to write, and '{}' is a source or a folder",
                    option, path.string()));
  }
  std::vector<std::string> words = arguments.rest;
  for (const auto& [name, values] : arguments.given) {
    if (name != option) words.insert(words.end(), values.begin(), values.end());
  }
  for (const std::string& word : words) {
    for (const std::string& input : {word, word.substr(word.find('=') + 1)}) {
      std::error_code absent;
      if (!std::filesystem::is_directory(input, absent)) more_inputs.emplace_back(input);
    }
  }
  more_inputs.emplace_back("/dev/stdin");
  return OutputFile(path, std::move(is_ours), std::move(more_inputs));
}

std::map<std::string, std::string> compiler_variables() {
  std::map<std::string, std::string> variables;
  for (const char* name : {"CDPLAB_CUDA", "NVCC_CCBIN"}) {
    const std::filesystem::path value = environment_variable(name);
    if (!value.empty()) variables[name] = exists(value) ? absolute(value) : value;
  }
  return variables;
}

report::Style terminal_style(std::FILE* stream) {
  report::Style style = report::style_for(stream);
  style.findings_folder = manual_page("findings");
  return style;
}

void show_status_when_slow() {
  if (isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb")
    execute::show_status_on(stderr);
}

Option gpu_option() {
  return {.name = "--gpu",
          .value = "MODE",
          .help = "Also run what passes on a GPU: if there is one (auto), always, or never",
          .choices = {"auto", "on", "off"}};
}

Option brief_option() {
  return {"--brief", "", "Print findings as file:line:column: error: lines, for an editor"};
}

Option no_cache_option() { return {"--no-cache", "", "Neither use nor keep earlier work"}; }

}  // namespace cdplab::cli
