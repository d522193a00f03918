#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/installation.hpp"
#include "base/lock.hpp"
#include "cli/context.hpp"
#include "compile/source.hpp"
#include "grade/same_code.hpp"
#include "report/json.hpp"

namespace cdplab::cli {
namespace {

constexpr int kProgressFormat = 1;

using ProgressByLab = std::map<std::string, LabProgress>;

/// Nothing if the file is damaged.
std::optional<ProgressByLab> read_progress(const std::filesystem::path& file) {
  ProgressByLab labs;
  if (!is_regular_file(file)) return labs;
  try {
    const report::Json json = report::Json::parse(read_file(file));
    if (json.at("format").get<int>() > kProgressFormat) {
      throw InputError(display_path(file) +
                       " was written by a newer cdplab; update this one, or delete that file");
    }
    for (const auto& entry : json.at("labs").items()) {
      const report::Json& lab = entry.value();
      labs[entry.key()] = {lab.at("passed"), lab.at("score"), lab.at("source_hash"),
                           lab.at("lab_hash"), lab.at("hints_seen")};
    }
  } catch (const report::Json::exception&) {
    return std::nullopt;
  }
  return labs;
}

}  // namespace

Progress::Progress(const course::Course& course) : file_(state_folder(course) / "progress.json") {
  if (const std::optional<ProgressByLab> read = read_progress(file_)) {
    labs_ = as_read_ = *read;
  } else {
    fmt::print(stderr, "cdplab: {} is damaged; `{} check --all` makes it afresh\n",
               display_path(file_), command_name());
  }
}

Standing Progress::standing(const course::Lab& lab) {
  if (!is_regular_file(lab.files.work)) return Standing::kNotStarted;
  const std::string source = read_file(lab.files.work);
  const LabProgress& last = of(lab);
  const bool stands = last.source_hash == sha256(source) && last.lab_hash == lab.hash;
  if (stands && last.passed) return Standing::kPassed;
  if (grade::same_code(compile::source_text(source), lab.skeleton)) return Standing::kNotStarted;
  return stands ? Standing::kFailed : Standing::kUnchecked;
}

std::optional<course::Lab> Progress::first_unfinished(const course::Course& course) {
  for (const course::LabName& name : course.names()) {
    course::Lab lab = course.load(name.folder);
    if (standing(lab) != Standing::kPassed) return lab;
  }
  return std::nullopt;
}

void Progress::record(const course::Lab& lab, const grade::Result& result) {
  if (result.partial || !result.has_final_score()) return;
  LabProgress& last = of(lab);
  last.passed = result.status == grade::Status::kPassed;
  last.score = result.score;
  last.source_hash = result.provenance.source_hash;
  last.lab_hash = lab.hash;
  save();
}

void Progress::save() const {
  const Descriptor lock = wait_for_lock(file_.parent_path() / "progress.lock");
  ProgressByLab merged = read_progress(file_).value_or(ProgressByLab());
  for (const auto& [name, lab] : labs_) {
    if (lab != (as_read_.contains(name) ? as_read_.at(name) : LabProgress())) merged[name] = lab;
  }
  report::Json labs = report::Json::object();
  for (const auto& [name, lab] : merged) {
    labs[name] = {{"passed", lab.passed},
                  {"score", lab.score},
                  {"source_hash", lab.source_hash},
                  {"lab_hash", lab.lab_hash},
                  {"hints_seen", lab.hints_seen}};
  }
  try {
    write_file(file_, report::dump({{"format", kProgressFormat}, {"labs", labs}}));
  } catch (const CannotJudge& error) {
    fmt::print(stderr, "cdplab: your progress is not kept: {}\n", error.what());
  }
}

grade::Answer read_answer(const std::filesystem::path& file) {
  constexpr std::size_t kLargestAnswer = std::size_t{16} << 20;
  return {read_file(file, kLargestAnswer), display_path(file)};
}

grade::Answer read_work(const course::Lab& lab) {
  if (exists(lab.files.work)) return read_answer(lab.files.work);
  throw InputError(fmt::format("{} is missing; `{} reset {}` brings back its skeleton",
                               display_path(lab.files.work), command_name(), lab.name));
}

std::string lesson_path(const course::Lab& lab) {
  return display_path(lab.files.lesson.empty() ? lab.files.work : lab.files.lesson);
}

unsigned check_threads() {
  // More would gain little, and a runaway answer would fill memory on each.
  constexpr unsigned kMostThreads = 4;
  return std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
}

}  // namespace cdplab::cli
