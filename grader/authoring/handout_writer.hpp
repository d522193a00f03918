/// @file
/// Writes the files of a handout into a folder that students may already have worked in.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cdplab::authoring {

/// What `handout` and `init` leave at the top of a folder.
inline constexpr const char* kHandoutRecordName = ".handout.json";

/// What the last `handout` wrote, so that the next can tell those files from a student's.
struct HandoutRecord {
  bool has_all_labs = false;
  std::vector<std::string> labs;
  std::map<std::string, std::string> hashes;
  /// Whether it was made with `--course`. Release 0.2.0 did not say.
  std::optional<bool> has_private_course;
};

/// @throws InputError if the folder has none, or it is damaged or too new.
[[nodiscard]] HandoutRecord read_handout_record(const std::filesystem::path& folder);

class HandoutWriter {
 public:
  HandoutWriter(std::filesystem::path folder, HandoutRecord before)
      : folder_(std::move(folder)), before_(std::move(before)) {}

  /// A student's own file: written only if it is not there.
  void give(const std::filesystem::path& path, const std::string& text);

  /// A file that somebody has edited stays, unless grading needs the new one.
  void put(const std::filesystem::path& path, const std::string& content, bool is_needed);

  /// Removes unedited files that the handout no longer has, and writes the record.
  /// @return How many files were written or removed.
  int finish(bool has_all_labs, const std::vector<std::string>& labs, bool has_private_course);

 private:
  [[nodiscard]] std::string hash_of_file(const std::filesystem::path& path) const;
  void write(const std::filesystem::path& path, const std::string& text);

  std::filesystem::path folder_;
  HandoutRecord before_;
  std::map<std::string, std::string> hashes_;
  int changed_ = 0;
};

}  // namespace cdplab::authoring
