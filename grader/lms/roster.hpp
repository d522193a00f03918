/// @file
/// An exported gradebook, or any list of students: who is in the class, and which columns it has.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lms/csv.hpp"
#include "lms/platform.hpp"
#include "lms/text.hpp"

namespace cdplab::lms {

struct Person {
  std::string id;  ///< What the platform's import matches on.
  std::string name;
  Words aliases;  ///< The id, and the other things that name this person: login, email.
  std::string group;
  std::string excuse;  ///< Why missing work is no reason for a zero: an extension, or a role.
  bool late = false;
  bool has_work = false;   ///< So Moodle's worksheet says.
  bool has_draft = false;  ///< Moodle's download has work that they have not submitted.
  bool is_locked = false;  ///< Moodle will not change their grade.
  bool test_student = false;
  Row row;  ///< As exported, and as wide as the header.
};

struct GradeColumn {
  std::size_t index = 0;  ///< In Roster::header.
  std::string title;      ///< The header without the platform's additions.
  std::string id;
  std::optional<double> points;
  std::string unusable;  ///< Why it cannot take points.
};

/// Indexes into Roster::people.
using People = std::vector<std::size_t>;

struct Roster {
  Platform platform = Platform::kPlain;
  Encoding encoding;
  char separator = ',';
  char decimal_mark = '.';
  bool quote_all = false;

  Cells header;
  Cells points_row;  ///< Canvas's `Points Possible`, if it is there.
  std::vector<Person> people;
  std::vector<GradeColumn> columns;
  std::vector<std::size_t> leading;   ///< The columns that an upload needs before the marks.
  std::vector<std::size_t> trailing;  ///< And after them.
  std::vector<std::size_t> naming;    ///< The columns that hold a part of the name.
  Words warnings;

  [[nodiscard]] People with_id(std::string_view id) const { return look_up("id", id); }
  [[nodiscard]] People with_alias(std::string_view alias) const { return look_up("alias", alias); }
  /// Without regard to punctuation, unless only that tells two groups apart.
  [[nodiscard]] People in_group(std::string_view name) const;
  /// In any order of the name's parts, with or without accents and punctuation.
  [[nodiscard]] People with_name(std::string_view name) const {
    const People found = look_up("name", name_key(name));
    return found.empty() ? look_up("letters", squash(name)) : found;
  }

  /// Adds a person, and makes the look-ups find them.
  void enrol(Person person);

 private:
  [[nodiscard]] People look_up(std::string_view kind, std::string_view key) const;

  std::map<std::string, People> index_;
};

/// @throws InputError, naming the cause and the line, if the file cannot be read with certainty.
[[nodiscard]] Roster read_roster(const std::filesystem::path& path);
[[nodiscard]] Roster parse_roster(std::string_view bytes);

}  // namespace cdplab::lms
