#include "cohort/out_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>
#include <tuple>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/lock.hpp"
#include "cohort/assignment.hpp"
#include "cohort/cohort.hpp"
#include "lms/upload.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;

constexpr int kStateFormat = 1;
constexpr const char* kFileList = ".state/files.sha256";

// A run that was killed while it wrote a file leaves its draft behind.
void remove_drafts(const fs::path& folder) {
  static const std::regex kDraft(R"(\.part-[0-9a-f]+-[0-9a-f]+)");
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (std::regex_match(entry.path().filename().string(), kDraft)) fs::remove(entry, absent);
  }
}

// How release 0.2.0 named and began each file of the folder.
bool looks_like_result(const fs::path& file, const fs::path& out) {
  static const std::vector<std::pair<std::regex, std::string>> kForms = {
      {std::regex(R"(results\.json)"), R"({"format": 1, "platform")"},
      {std::regex(R"((grades|needs-review|unmatched|changes)\.csv)"), "id,name,"},
      {std::regex(R"(summary\.txt)"), "A class of "},
      {std::regex(R"(feedback\.zip)"), "PK"},
      {std::regex(R"(feedback/[^/]+/feedback\.txt)"), "Feedback for "},
      {std::regex(R"(feedback/[^/]+/\w+\.html)"), "<!DOCTYPE html>"},
      {std::regex(R"(sources/(\w+)(\.base|/[^/]+)/\1\.cu)"), ""},
      {std::regex(R"((canvas|moodle|blackboard|brightspace|gradebook)-import\.(csv|xls))"), ""},
      {std::regex(R"(shards/(grade|merge)\.sh)"), "#!/bin/sh\n#SBATCH --job-name=cdplab-"}};
  return std::ranges::any_of(kForms, [&](const auto& form) {
    return std::regex_match(file.string(), form.first) &&
           read_file(out / file).starts_with(form.second);
  });
}

// A folder without a list does not show what was edited, so a copy of its texts is kept.
void list_earlier_files(const fs::path& out) {
  OutputFolder folder(out, kFileList);
  std::vector<fs::path> files;
  lms::ZipWriter copies;
  for (auto entry = fs::recursive_directory_iterator(out); entry != end(entry); ++entry) {
    const fs::path file = entry->path().lexically_relative(out);
    if (!lms::is_one_of(file.begin()->string(), {"feedback", "sources", "shards"})) {
      entry.disable_recursion_pending();
    }
    if (!entry->is_regular_file() || !looks_like_result(file, out)) continue;
    files.push_back(file);
    if (file.extension() != ".html") copies.add(file, read_file(*entry));
  }
  if (!files.empty())
    write_numbered(out / kStateFolder / "before-upgrade-", ".zip", copies.finish());
  for (const fs::path& file : files) folder.adopt(file);
}

}  // namespace

OutputFolder out_files(const Cohort& cohort) {
  const Request& request = cohort.request;
  OutputFolder folder(request.out, kFileList,
                      {request.submissions, request.roster, cohort.course_options.course_file});
  for (const char* name : {"results.json", "grades.csv"}) folder.claim(name);
  if (request.shard) return folder;
  for (const char* name :
       {"summary.txt", "needs-review.csv", "unmatched.csv", "changes.csv", "feedback.zip"}) {
    folder.claim(name);
  }
  if (!cohort.plan.columns.empty()) folder.claim(lms::upload_name(*cohort.roster));
  return folder;
}

void prepare_out_folder(const Cohort& cohort) {
  const fs::path& out = cohort.request.out;
  umask(S_IRWXG | S_IRWXO);
  if (exists(out) && !is_directory(out))
    throw InputError(fmt::format("{} is not a folder", out.string()));
  require_same_assignment(cohort);
  const Descriptor turn = exists(out / kStateFolder) ? wait_for_turn(out) : Descriptor();
  if (exists(out / kStateFolder) && !exists(out / kFileList)) list_earlier_files(out);
  std::ignore = out_files(cohort);
  std::error_code error;
  fs::create_directories(out, error);
  if (!error && is_empty(out)) permissions(out, fs::perms::owner_all, error);
  if (!error) fs::create_directories(out / kStateFolder, error);
  if (error) throw CannotJudge(fmt::format("cannot create {}: {}", out.string(), error.message()));
  std::ofstream(out / kFileList, std::ios::app).close();
  remember_course(cohort);
}

Descriptor wait_for_turn(const fs::path& out) {
  return wait_for_lock(out / kStateFolder / "files.lock");
}

Descriptor lock_out_folder(const fs::path& out, const std::string& part) {
  const fs::path path = out / kStateFolder / (part + ".lock");
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.number() < 0) {
    throw CannotJudge(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
  }
  // Some cluster file systems have no locks, and that is no reason to stop.
  if (lockf(file.number(), F_TLOCK, 0) != 0 && (errno == EAGAIN || errno == EACCES)) {
    throw InputError(fmt::format("another cdplab is grading into {}", out.string()));
  }
  remove_drafts(out / kStateFolder / part);
  if (part == "all") {
    remove_drafts(out);
    remove_drafts(out / kStateFolder);
  }
  return file;
}

nlohmann::json read_state(const fs::path& file) {
  if (!exists(file)) return nlohmann::json::object();
  nlohmann::json state = nlohmann::json::parse(read_file(file), nullptr, false);
  if (!state.is_object() || !state["format"].is_number_integer()) {
    throw InputError(fmt::format("{} is damaged. Restore it, or remove it", file.string()));
  }
  if (state["format"] > kStateFormat) {
    throw InputError(fmt::format("{} was written by a newer cdplab; please update", file.string()));
  }
  return state;
}

void write_state(const fs::path& file, nlohmann::json state) {
  state["format"] = kStateFormat;
  write_file(file, state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace cdplab::cohort
