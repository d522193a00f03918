#include "cohort/packages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/installation.hpp"
#include "lms/archive.hpp"
#include "report/json.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using authoring::CourseFiles;

// PrairieLearn's default of 30 is less than the compiler alone is allowed.
constexpr int kQuestionSeconds = 180;

std::string filled_in(std::string text, std::string_view blank, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos; at += value.size()) {
    text.replace(at, blank.size(), value);
  }
  return text;
}

// A folder that `cdplab init` laid out has labs, but not the grader.
fs::path folder_of_sources(const course::Course& course) {
  for (const fs::path& folder : {course.options().root, shipped_folder()}) {
    if (is_directory(folder / "grader/packaging")) return folder;
  }
  throw InputError("a package carries the grader's sources, so make it from a checkout of cdplab");
}

std::string packaging_file(const course::Course& course, const fs::path& name,
                           const PackageOptions& options) {
  return filled_in(read_file(folder_of_sources(course) / "grader/packaging" / name), "@OPTIONS@",
                   options.sandboxed ? "" : "--no-sandbox");
}

// The tests are left out because they hold right answers.
void add_grader(CourseFiles& files, const fs::path& to, const course::Course& course,
                const PackageOptions& options) {
  files[to / "setup.sh"] = packaging_file(course, "setup.sh", options);
  const fs::path root = folder_of_sources(course);
  for (const char* name : {"cdplab", "environment.yml", "meson.build", "meson_options.txt"}) {
    files[to / "cdplab" / name] = read_file(root / name);
  }
  files[to / "cdplab/labs/meson.build"] = files[to / "cdplab/docs/meson.build"] = "";
  for (auto entry = fs::recursive_directory_iterator(root / "grader"); entry != end(entry);
       ++entry) {
    const fs::path inside = entry->path().lexically_relative(root);
    if (inside == "grader/tests" || inside == "grader/bench") entry.disable_recursion_pending();
    if (entry->is_regular_file()) files[to / "cdplab" / inside] = read_file(entry->path());
  }
}

void add_course(CourseFiles& files, const fs::path& to, grade::Grader& grader,
                const course::Course& course, std::span<const course::Lab> labs) {
  files[to / "course.toml"] = authoring::export_course_file(course, labs, grade::Cases::kAll);
  for (const course::Lab& lab : labs) {
    for (const auto& [path, text] : authoring::export_lab(grader, lab, grade::Cases::kAll))
      files[to / path] = text;
  }
}

std::string question_info(const course::Lab& lab, const std::string& image) {
  const std::string hex = sha256("cdplab question " + lab.name);
  const std::string uuid = fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4),
                                       hex.substr(12, 3), hex.substr(15, 3), hex.substr(18, 12));
  return report::dump(
      {{"uuid", uuid},
       {"title", lab.title},
       {"topic", "CUDA"},
       {"type", "v3"},
       {"singleVariant", true},
       {"gradingMethod", "External"},
       {"externalGradingOptions",
        {{"image", image}, {"entrypoint", "/grade/tests/run.sh"}, {"timeout", kQuestionSeconds}}}});
}

// Null unless the file is an earlier, perhaps edited, form of the info.json @p ours.
report::Json earlier_info(const fs::path& file, const report::Json& ours) {
  report::Json info =
      report::Json::parse(is_regular_file(file) ? read_file(file) : "", nullptr, false);
  const bool is_same_question = info.is_object() && info["uuid"] == ours.at("uuid") &&
                                info["externalGradingOptions"].is_object();
  return is_same_question ? info : report::Json();
}

}  // namespace

CourseFiles gradescope_package(grade::Grader& grader, const course::Course& course,
                               std::span<const course::Lab> labs, const PackageOptions& options) {
  CourseFiles files = {
      {"run_autograder", packaging_file(course, "gradescope/run_autograder", options)}};
  add_grader(files, "", course, options);
  add_course(files, "course", grader, course, labs);
  return files;
}

CourseFiles prairielearn_package(grade::Grader& grader, const course::Course& course,
                                 std::span<const course::Lab> labs, const PackageOptions& options) {
  CourseFiles files = {
      {"image/Dockerfile", packaging_file(course, "prairielearn/Dockerfile", options)}};
  add_grader(files, "image", course, options);
  for (const course::Lab& lab : labs) {
    const fs::path question = fs::path("questions") / lab.name;
    files[question / "info.json"] = question_info(lab, options.image);
    files[question / "question.html"] =
        filled_in(packaging_file(course, "prairielearn/question.html", options), "@LAB@", lab.name);
    files[question / "tests/run.sh"] = packaging_file(course, "prairielearn/run.sh", options);
    add_course(files, question / "tests/course", grader, course, {&lab, 1});
  }
  return files;
}

void write_prairielearn_package(const fs::path& out, CourseFiles files, const InputPaths& inputs) {
  OutputFolder folder(out, ".cdplab-files.sha256", inputs);
  // No list comes with what release 0.2.0 wrote, nor with questions that were copied into a course.
  std::vector<fs::path> unlisted;
  const auto is_in_any = [](const std::vector<fs::path>& folders, const fs::path& path) {
    return std::ranges::any_of(folders, [&](const fs::path& top) {
      return path.string().starts_with((top / "").string());
    });
  };
  const fs::path dockerfile = "image/Dockerfile";
  if (!folder.lists(dockerfile) && is_regular_file(out / dockerfile) &&
      read_file(out / dockerfile).starts_with("# The image holds only the grader")) {
    unlisted.emplace_back("image");
  }
  std::vector<fs::path> renewed = {"image"};
  for (auto& [path, text] : files) {
    if (*path.begin() != "questions" || path.filename() != "info.json") continue;
    renewed.push_back(path.parent_path() / "tests");
    const report::Json ours = report::Json::parse(text);
    report::Json info = earlier_info(out / path, ours);
    if (info.is_null()) continue;
    if (!folder.lists(renewed.back() / "run.sh")) unlisted.push_back(renewed.back());
    folder.adopt(path);
    info["externalGradingOptions"]["image"] = ours.at("externalGradingOptions").at("image");
    text = report::dump(info);
  }
  std::erase_if(files, [&](const auto& file) {
    return file.first.filename() == "question.html" && exists(out / file.first);
  });
  // Those may have been edited, so a copy of them is kept.
  lms::ZipWriter copies;
  std::vector<fs::path> replaced;
  for (const auto& [path, text] : files) {
    if (!is_in_any(unlisted, path) || !is_regular_file(out / path)) continue;
    if (const std::string held = read_file(out / path); held != text) copies.add(path, held);
    replaced.push_back(path);
  }
  if (!replaced.empty()) write_numbered(out / ".cdplab-replaced-", ".zip", copies.finish());
  for (const fs::path& path : replaced) folder.adopt(path);
  for (const auto& [path, text] : files) folder.claim(path);
  for (const auto& [path, text] : files) {
    folder.write(path, text);
    if (is_script(text)) permissions(out / path, fs::perms::owner_all);
  }
  folder.remove_unclaimed([&](const fs::path& path) { return is_in_any(renewed, path); });
}

}  // namespace cdplab::cohort
