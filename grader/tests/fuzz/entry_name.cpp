// The names in a download: whatever a student calls a file, it stays that student's.
#include "lms/entry_name.hpp"

#include <algorithm>

#include "lms/feedback.hpp"
#include "target.hpp"

namespace cdplab::lms {
namespace {

using fuzz::require;

void check_reading(const std::optional<EntryName>& read, const std::string& name) {
  if (!read) return;
  require(name.ends_with(read->file), "the student's file name ends the entry's");
  require(read->sender.name == tidy(read->sender.name), "a name is safe to show");
  const std::string& time = read->arrival.time;
  require(time.empty() || (time.size() == 19 && all_digits(squash(time))), "a time has one form");
}

void check_any_name(const std::string& name) {
  for (const EntryName& read : read_canvas_name(name)) check_reading(read, name);
  check_reading(read_moodle_name(name), name);
  check_reading(read_blackboard_name(name), name);
  check_reading(read_brightspace_name(name), name);

  const std::string safe = safe_file_name(name);
  require(!safe.empty() && safe.size() < 200 && safe.find_first_of(".-") != 0 &&
              safe.find_first_of("/\\") == safe.npos && decode(safe, {}) == safe,
          "a safe file name is one plain part of a path");
}

void check_students_file(const std::string& file) {
  const auto is = [&](const std::optional<EntryName>& read, const char* id) {
    return read && read->sender.id == id && read->file == file;
  };
  const std::vector<EntryName> canvas = read_canvas_name("brandtivo_4813_90418_" + file);
  require(!canvas.empty() && is(canvas[0], "4813") && !canvas[0].arrival.late, "Canvas's owner");
  require(is(read_moodle_name("Ivo Brandt_5522_assignsubmission_file_" + file), "5522"),
          "Moodle's owner");
  require(is(read_blackboard_name("Lab 4_ivo_attempt_2026-03-02-16-05-09_" + file), "Lab 4_ivo"),
          "Blackboard's owner");
  require(is(read_brightspace_name("6-88 - Ivo Brandt - Mar 2, 2026 405 PM - " + file), "6"),
          "Brightspace's owner");
}

void try_entry_name(std::string_view input) {
  const std::string name(input);
  check_any_name(name);
  // No file system has longer names.
  if (!input.empty() && input.size() <= 255) check_students_file(name);
}

const fuzz::Target kEntryNameTarget("entry_name", try_entry_name);

}  // namespace
}  // namespace cdplab::lms
