#include "cohort/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cohort/assignment.hpp"
#include "cohort/changes.hpp"
#include "cohort/out_folder.hpp"
#include "cohort/results_file.hpp"
#include "cohort/student_files.hpp"
#include "cohort/summary.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;

// A lab that is missing beside one that was handed in counts as zero in their sum.
std::optional<lms::Mark> column_mark(const Record& record, const lms::LabColumn& column) {
  lms::Mark sum{.for_missing_work = true, .late = record.student->late()};
  bool has_mark = false;
  for (const Standing& standing : record.standings) {
    if (!lms::holds(column.labs, standing.lab->name)) continue;
    const bool absent = standing.answer == nullptr && standing.override == nullptr;
    if (standing.lacks_verdict() || standing.has_stale_override() || record.is_draft(standing) ||
        (absent && !record.why_no_zero(*standing.lab).empty())) {
      return std::nullopt;
    }
    sum.score += standing.mark.value_or(0);
    sum.max_score += standing.lab->points;
    sum.for_missing_work = sum.for_missing_work && absent;
    has_mark = has_mark || standing.mark;
  }
  return has_mark ? std::optional(sum) : std::nullopt;
}

lms::Upload upload_for(const Cohort& cohort, const Records& records, lms::UploadHistory& history) {
  if (cohort.plan.columns.empty()) return {};
  std::map<const lms::Person*, const Record*> by_person;
  for (const Record& record : records) by_person[record.student->person] = &record;
  const auto mark_of = [&](const lms::Person& person, const lms::LabColumn& column) {
    return by_person.contains(&person) ? column_mark(*by_person.at(&person), column) : std::nullopt;
  };
  return make_upload(*cohort.roster, cohort.plan.columns, mark_of, history,
                     cohort.request.overwrite);
}

void write_marks(const Cohort& cohort, const Records& records, OutputFolder& folder) {
  folder.write("results.json", results_json(cohort, records));
  folder.write("grades.csv", grades_table(cohort, records).csv());
}

// The upload comes after its history, so that we always know our own marks. The log comes last, so
// that a run that was stopped lists its changes again.
void write_class_files(const Cohort& cohort, const Records& records, const Store& store,
                       MarkLog& log, OutputFolder& folder, Outcome& outcome) {
  const fs::path& out = cohort.request.out;
  const fs::path history_file = out / kStateFolder / "uploads.json";
  auto history = read_state(history_file).value("cells", lms::UploadHistory());
  const lms::Upload upload = upload_for(cohort, records, history);
  outcome.upload_name = upload.file_name;
  outcome.upload_marks = upload.marks;
  outcome.review = review_table(cohort, records, upload.notes);
  outcome.unmatched = unmatched_table(cohort, records);
  outcome.changes = log.update(cohort, records);

  PlannedFiles files = feedback_files(cohort, records, store, outcome.review);
  files.merge(source_files(records));
  for (const auto& file : files) folder.claim(file.first);
  for (const auto& [path, text] : files) folder.write(path, text());
  write_marks(cohort, records, folder);
  folder.write("summary.txt", class_summary(cohort, records));
  folder.write("needs-review.csv", outcome.review.csv());
  folder.write("unmatched.csv", outcome.unmatched.csv());
  folder.write("changes.csv", outcome.changes.csv());
  remember_assignment(cohort);
  write_state(history_file, {{"cells", history}});
  if (!upload.file_name.empty()) folder.write(upload.file_name, upload.bytes);
  // An earlier run's upload or feedback would no longer agree with the other files.
  folder.remove_unclaimed([](const fs::path& file) { return *file.begin() != "shards"; });
  log.save();
}

Outcome count_outcome(const Cohort& cohort, const Graded& graded, const Records& records) {
  Outcome outcome{.answers = graded.results.size(), .reused = graded.reused};
  for (std::size_t i = 0; i < cohort.labs.size(); ++i) {
    LabCount count{.lab = cohort.labs[i].name};
    for (const Record& record : records) {
      ++count.students[record.standings[i].status()];
      if (record.standings[i].lacks_verdict()) ++outcome.without_verdict;
    }
    const bool handed_in = count.students[grade::Status::kMissing] < records.size();
    if (handed_in || cohort.is_assigned(cohort.labs[i])) outcome.labs.push_back(count);
  }
  return outcome;
}

}  // namespace

Outcome run_cohort(const Cohort& cohort, const Machinery& machinery) {
  const fs::path& out = cohort.request.out;
  const std::optional<Shard>& shard = cohort.request.shard;
  const std::string part =
      shard ? fmt::format("shard-{}-of-{}", shard->index, shard->count) : "all";
  const Descriptor lock = lock_out_folder(out, part);
  Store store(out, part);
  if (!cohort.request.afresh) {
    for (const fs::path& other : cohort.request.from) store.look_in(other);
  }
  // What a stopped run had graded afresh is fresh enough for the run that resumes it.
  const fs::path unfinished = out / kStateFolder / (part + ".afresh");
  if (cohort.request.afresh && !exists(unfinished)) {
    forget_results(cohort, store);
    write_file(unfinished, "");
  }
  const Graded graded = grade_cohort(cohort, machinery, store);
  MarkLog log(out);
  const Records records = make_records(cohort, graded, log);
  Outcome outcome = count_outcome(cohort, graded, records);

  const Descriptor turn = wait_for_turn(out);
  OutputFolder folder = out_files(cohort);
  if (shard) {
    write_marks(cohort, records, folder);
  } else {
    write_class_files(cohort, records, store, log, folder, outcome);
  }
  remove(unfinished);
  return outcome;
}

}  // namespace cdplab::cohort
