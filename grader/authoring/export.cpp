#include "authoring/export.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "course/scripts.hpp"

namespace cdplab::authoring {

CourseFiles export_lab(grade::Grader& grader, const course::Lab& lab, grade::Cases which) {
  const std::filesystem::path folder = std::filesystem::path("labs") / lab.folder;
  CourseFiles files = {
      {folder / "lab.toml", read_file(lab.files.manifest)},
      {folder / (lab.name + ".skeleton"), lab.skeleton},
      {folder / "expected.json",
       grade::write_recording(lab, grader.recording_to_hand_out(lab), which)},
  };
  for (const compile::Header& header : lab.headers) files[folder / header.name] = header.text;
  for (const auto& [name, script] : lab.scripts) {
    const bool is_own = script.home == course::LabScript::Home::kLab;
    files[(is_own ? folder : course::kRulesFolder) / (name + ".lua")] = script.source.text;
  }
  for (const course::InputFile& file : lab.input_files) {
    if (!file.is_hidden || which == grade::Cases::kAll) files[file.path] = file.content;
  }
  if (which == grade::Cases::kAll && !lab.files.hidden_cases.empty()) {
    files[std::filesystem::path("solutions") / lab.folder / "cases.toml"] =
        read_file(lab.files.hidden_cases);
  }
  return files;
}

std::string export_course_file(const course::Course& course, std::span<const course::Lab> labs,
                               grade::Cases which) {
  std::string text = "format = 1\n";
  if (which == grade::Cases::kAll)
    text += fmt::format("seed = {}\n", course::toml_string(course.seed()));
  for (const course::Lab& lab : labs) {
    text += fmt::format("\n[labs.{}]\npoints = {}\n", lab.name, lab.points);
    for (const course::Weight& weight : lab.weights) {
      text += fmt::format("weights.{} = {}\n", course::toml_string(weight.criterion), weight.share);
    }
  }
  if (!course.settings().has("track")) return text;
  // A table for each lab, since neighbours under one name are one track.
  for (const course::Lab& lab : labs) {
    text += fmt::format("\n[[track]]\nname = {}\nlabs = [\"{}\"]\n", course::toml_string(lab.track),
                        lab.name);
  }
  return text;
}

}  // namespace cdplab::authoring
