#include "lms/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "lms/roster_header.hpp"

namespace cdplab::lms {
namespace {

constexpr std::size_t kRosterBytes = std::size_t{32} << 20;
constexpr std::size_t kMostTitleRows = 20;

std::string roster_key(std::string_view kind, std::string_view key) {
  return fmt::format("{} {}", kind, ascii_lower(tidy(key)));
}

struct Sheet {
  HeaderRoles roles;
  char separator = ',';
  std::vector<Row> rows;  // From the header on.
};

// The separator is the first that gives the widest header.
Sheet find_header(const std::string& text) {
  std::vector<std::pair<char, std::vector<Row>>> readings;
  for (const char separator : {',', ';', '\t', '|'})
    readings.emplace_back(separator, parse_csv(text, separator));
  for (const auto recognise : {platform_header, plain_header}) {
    std::optional<Sheet> best;
    for (const auto& [separator, rows] : readings) {
      for (std::size_t first = 0; first < std::min(rows.size(), kMostTitleRows); ++first) {
        const std::span<const Row> rest = std::span(rows).subspan(first);
        const std::optional<HeaderRoles> roles = recognise(rest);
        if (!roles) continue;
        const auto worth = [](const HeaderRoles& r, const Row& header) {
          return std::pair(r.aliases.size(), header.cells.size());
        };
        if (!best || worth(*roles, rest[0]) > worth(best->roles, best->rows[0])) {
          best = {*roles, separator, {rest.begin(), rest.end()}};
        }
      }
    }
    if (best && best->roles.ids.empty()) {
      throw InputError(fmt::format("it looks like a {} export, but lacks the column of student ids",
                                   platform_name(best->roles.platform)));
    }
    if (best) return *best;
  }
  throw InputError(
      "it has no header that names a column of students. Give the gradebook as the platform "
      "exports it (for Moodle, the grading worksheet), or a CSV file with the columns id and name");
}

void fit_to_header(Row& row, const Roster& roster) {
  const std::size_t width = roster.header.size();
  if (row.open_quote) throw InputError(fmt::format("line {}: a quote is never closed", row.line));
  while (row.cells.size() > width && tidy(row.cells.back()).empty()) row.cells.pop_back();
  // A cell that is cut off might be a mark, which an upload would then erase.
  if (row.cells.size() > width ||
      (row.cells.size() < width && is_course_platform(roster.platform))) {
    throw InputError(fmt::format("line {} has {} cells, and the header has {}", row.line,
                                 row.cells.size(), width));
  }
  row.cells.resize(width);
}

Words filled_cells(const Row& row, const Indexes& columns) {
  Words filled;
  for (const std::size_t column : columns) {
    std::string cell = column < row.cells.size() ? tidy(row.cells[column]) : "";
    if (cell.starts_with('#')) cell.erase(0, 1);  // Brightspace's mark for an id.
    if (!cell.empty()) filled.push_back(cell);
  }
  return filled;
}

bool has_any(const Words& text, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(text, wanted) != text.end();
}

std::string excuse_in(const Row& row, const HeaderRoles& roles) {
  const std::string role = join(filled_cells(row, roles.role), ", ");
  const auto is_other_role = [](const std::string& word) {
    return !is_one_of(word, {"student", "students", "learner", "studentenrollment"});
  };
  if (std::ranges::any_of(words(role), is_other_role)) return "their role is " + role;
  for (const std::string& cell : filled_cells(row, roles.extension)) {
    if (!is_one_of(squash(cell), {"", "0", "no", "none", "false"})) return "extension: " + cell;
  }
  // In any language, the only date in Moodle's status is the end of an extension.
  static const std::regex kDate(R"(\D(19|2\d)\d\d(\D|$))");
  for (const std::string& status : filled_cells(row, roles.status)) {
    if (holds(words(status), "extension") || std::regex_search(status, kDate)) {
      return "the worksheet says: " + status;
    }
  }
  return "";
}

Person read_person(const Row& row, const HeaderRoles& roles) {
  Person person{.id = filled_cells(row, roles.ids).front(),
                .name = join(filled_cells(row, roles.naming), " "),
                .aliases = filled_cells(row, roles.aliases)};
  if (const Words groups = filled_cells(row, roles.groups); !groups.empty())
    person.group = groups[0];
  person.excuse = excuse_in(row, roles);
  const Words status = words(join(filled_cells(row, roles.status), " "));
  person.late = holds(status, "late");
  person.has_draft = has_any(
      status, {"draft", "entwurf", "brouillon", "borrador", "bozza", "rascunho", "concept"});
  person.has_work = person.has_draft || holds(status, "submitted");
  person.is_locked = is_one_of(squash(join(filled_cells(row, roles.changeable), "")),
                               {"no", "nein", "non", "nao", "nee"});
  if (roles.platform == Platform::kMoodle) {
    person.id.erase(0, person.id.find_last_not_of("0123456789") + 1);
    person.aliases.push_back(person.id);
  }
  if (roles.platform == Platform::kCanvas)
    person.test_student = name_key(person.name) == "student test";
  const bool numbered = roles.platform == Platform::kCanvas || roles.platform == Platform::kMoodle;
  if (numbered && !all_digits(person.id)) {
    throw InputError(fmt::format("line {}: '{}' is not an id as {} exports it", row.line,
                                 filled_cells(row, roles.ids).front(),
                                 platform_name(roles.platform)));
  }
  return person;
}

void note_decimal_mark(Roster& roster, const std::string& cell) {
  const std::size_t last = cell.find_last_of(".,");
  if (last != std::string::npos && parse_number(cell)) roster.decimal_mark = cell[last];
}

void read_points(Roster& roster, GradeColumn& column, const std::string& cell) {
  note_decimal_mark(roster, cell);
  const std::optional<double> points = parse_number(cell);
  if (!points || (column.points && column.points != points)) {
    column.unusable = unclear_maximum(cell);
  }
  column.points = points;
}

// Canvas's rows about the columns have no id.
void add_row_without_id(Roster& roster, Row row, const HeaderRoles& roles) {
  const std::string name = join(filled_cells(row, roles.naming), " ");
  const bool indented = roster.people.empty() && row.cells[0].starts_with("    ") && !name.empty();
  if (roster.platform == Platform::kCanvas && (squash(name) == "pointspossible" || indented)) {
    fit_to_header(row, roster);
    for (GradeColumn& column : roster.columns) {
      if (!tidy(row.cells[column.index]).empty())
        read_points(roster, column, row.cells[column.index]);
    }
    roster.points_row = std::move(row.cells);
  } else if (!name.empty()) {
    roster.warnings.push_back(
        fmt::format("line {} of the roster ({}) has no id, and is left out", row.line, name));
  }
}

void add_row(Roster& roster, Row row, const HeaderRoles& roles) {
  const bool remark =
      row.cells.size() == 1 && roster.header.size() > 1 && row.cells[0].starts_with("# ");
  const auto is_sum = [&](const Indexes& columns) {
    return is_one_of(squash(join(filled_cells(row, columns), "")), {"total", "average"});
  };
  if (remark || is_sum(roles.naming) || is_sum(roles.ids)) return;
  if (filled_cells(row, roles.ids).empty()) {
    if (row.open_quote) fit_to_header(row, roster);
    return add_row_without_id(roster, std::move(row), roles);
  }
  fit_to_header(row, roster);
  Person person = read_person(row, roles);
  for (const std::size_t twin : roster.with_id(person.id)) {
    const Row& first = roster.people[twin].row;
    if (first.cells == row.cells) return;
    throw InputError(
        fmt::format("lines {} and {} have the same id, {}", first.line, row.line, person.id));
  }
  for (const std::string& cell : filled_cells(row, roles.maximum)) {
    read_points(roster, roster.columns.front(), cell);
  }
  for (const GradeColumn& column : roster.columns)
    note_decimal_mark(roster, row.cells[column.index]);
  person.row = std::move(row);
  roster.enrol(std::move(person));
}

// Moodle shows each person's dates once somebody has an override.
void note_own_deadlines(Roster& roster, const Indexes& deadlines) {
  const auto dates_of = [&](const Person& person) {
    return join(filled_cells(person.row, deadlines), ", ");
  };
  std::map<std::string, std::size_t> holders;
  for (const Person& person : roster.people) ++holders[dates_of(person)];
  for (Person& person : roster.people) {
    if (2 * holders[dates_of(person)] > roster.people.size()) continue;
    person.excuse = "they may have a deadline of their own: " + dates_of(person);
  }
}

// A spreadsheet can save a gradebook in forms that we read, and Canvas's import does not.
bool suits_canvas(const Roster& roster) {
  const auto has = [&](const char* title) { return holds(roster.header, title); };
  return roster.encoding.name == "UTF-8" && (roster.separator == ',' || roster.separator == ';') &&
         (has("Student") || (has("LastName") && has("FirstName"))) && has("ID") && has("Section") &&
         (has("SIS Login ID") || !has("SIS User ID"));
}

}  // namespace

void Roster::enrol(Person person) {
  const auto add = [&](std::string_view kind, std::string_view key) {
    People& found = index_[roster_key(kind, key)];
    if (!key.empty() && (found.empty() || found.back() != people.size()))
      found.push_back(people.size());
  };
  add("id", person.id);
  add("name", name_key(person.name));
  add("letters", squash(person.name));
  add("group", squash(person.group));
  for (const std::string& alias : person.aliases) {
    add("alias", alias);
    add("alias", alias.substr(0, alias.find('@')));
  }
  people.push_back(std::move(person));
}

// Platforms drop punctuation from a name, and so may make one of `Team 1.1` and `Team 11`.
People Roster::in_group(std::string_view name) const {
  People found = look_up("group", squash(name));
  const auto has_other_group = [&](std::size_t person) {
    return words(people[person].group) != words(people[found.front()].group);
  };
  if (std::ranges::any_of(found, has_other_group)) {
    std::erase_if(found,
                  [&](std::size_t person) { return words(people[person].group) != words(name); });
  }
  return found;
}

People Roster::look_up(std::string_view kind, std::string_view key) const {
  const auto found = index_.find(roster_key(kind, key));
  return found == index_.end() ? People{} : found->second;
}

Roster parse_roster(std::string_view bytes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF")) {
    throw InputError("it is a workbook or an archive. Save the gradebook as CSV UTF-8");
  }
  Roster roster;
  roster.encoding = encoding_of(bytes);
  const std::optional<std::string> text = decode(bytes, roster.encoding);
  if (!text || holds(*text, '\0')) {
    throw InputError(fmt::format("it is not {} text. Export it again, or save it as CSV UTF-8",
                                 roster.encoding.name));
  }
  Sheet sheet = find_header(*text);
  const HeaderRoles& roles = sheet.roles;
  roster.platform = roles.platform;
  roster.separator = sheet.separator;
  roster.quote_all = roles.platform == Platform::kBlackboard;
  for (const std::string& title : sheet.rows.front().cells) roster.header.push_back(tidy(title));
  while (roster.header.back().empty()) roster.header.pop_back();
  roster.columns = roles.columns;
  std::erase_if(roster.columns, [](const GradeColumn& column) { return column.title.empty(); });
  roster.leading = roles.leading;
  roster.trailing = roles.trailing;
  roster.naming = roles.naming;
  for (Row& row : std::span(sheet.rows).subspan(1)) add_row(roster, std::move(row), roles);
  if (roster.people.empty()) throw InputError("it lists no students");
  note_own_deadlines(roster, roles.deadlines);
  if (roster.platform == Platform::kCanvas && !suits_canvas(roster)) {
    roster.warnings.emplace_back(
        "Canvas will refuse an upload made from this roster. It needs UTF-8, commas or semicolons, "
        "and the columns from Student to Section as it exports them");
  }
  return roster;
}

Roster read_roster(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, kRosterBytes);
  try {
    return parse_roster(bytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("roster {}: {}", path.string(), error.what()));
  }
}

}  // namespace cdplab::lms
