#include "lms/roster_header.hpp"

#include <algorithm>

namespace cdplab::lms {
namespace {

class HeaderRow {
 public:
  explicit HeaderRow(const Row& row) {
    for (const std::string& cell : row.cells) {
      titles_.push_back(tidy(cell));
      keys_.push_back(squash(cell));
    }
  }

  [[nodiscard]] std::size_t size() const { return titles_.size(); }
  [[nodiscard]] const std::string& title(std::size_t index) const { return titles_[index]; }

  /// The columns that have these squashed titles, in the order asked for.
  [[nodiscard]] Indexes find(std::initializer_list<std::string_view> keys) const {
    Indexes found;
    for (const std::string_view key : keys) {
      const auto at = std::ranges::find(keys_, key);
      if (at != keys_.end() && !key.empty()) found.push_back(std::size_t(at - keys_.begin()));
    }
    return found;
  }

  [[nodiscard]] Indexes naming() const {
    const Indexes whole = find({"student", "fullname", "name", "studentname"});
    const Indexes parts = find({"firstname", "givenname", "lastname", "surname", "familyname"});
    return parts.size() > 1 || whole.empty() ? parts : Indexes{whole.front()};
  }

  [[nodiscard]] Indexes aliases() const {
    return find({"id", "studentid", "userid", "username", "login", "githubusername", "github",
                 "identifier", "rosteridentifier", "idnumber", "studentnumber", "orgdefinedid",
                 "sisuserid", "sisloginid", "email", "emailaddress"});
  }

  [[nodiscard]] Indexes groups() const {
    return find({"studentrepositoryname", "group", "groupname", "team", "gruppe", "groupe", "grupo",
                 "gruppo", "groep"});
  }

 private:
  Cells titles_;
  Cells keys_;
};

Indexes in_file_order(Indexes columns, const Indexes& more) {
  columns.insert(columns.end(), more.begin(), more.end());
  std::ranges::sort(columns);
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return columns;
}

// `Lab 4 (7731)` gives `Lab 4` and `7731`. The second is empty if the title has no such end.
std::pair<std::string, std::string> split_bracket(std::string title, char open, char close) {
  // Chinese and Japanese text has wide brackets.
  for (const auto& [wide, plain] : {std::pair("\uff08", "("), std::pair("\uff09", ")")}) {
    if (const std::size_t at = title.rfind(wide); at != title.npos && open == '(') {
      title.replace(at, std::string_view(wide).size(), plain);
    }
  }
  const std::size_t at = title.rfind(open);
  if (at == std::string::npos || !title.ends_with(close)) return {title, ""};
  return {tidy(title.substr(0, at)), title.substr(at + 1, title.size() - at - 2)};
}

// With a maximum that is misread or dropped, every mark would be scaled wrongly.
void read_maximum(GradeColumn& column, std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  if (text.empty()) return;
  const std::string number = tidy(text.substr(0, text.find_first_not_of("0123456789., ")));
  column.points = parse_number(number);
  if (!column.points) column.unusable = unclear_maximum(number);
}

std::optional<HeaderRoles> canvas_header(const HeaderRow& header) {
  HeaderRoles roles{.platform = Platform::kCanvas, .ids = header.find({"id"})};
  for (std::size_t i = 0; i < header.size(); ++i) {
    const auto [title, id] = split_bracket(header.title(i), '(', ')');
    if (all_digits(id)) roles.columns.push_back({.index = i, .title = title, .id = id});
  }
  const bool has_sis = !header.find({"sisloginid"}).empty();
  const bool has_section = !header.find({"section"}).empty();
  const bool has_student = !header.find({"student", "lastname"}).empty();
  const bool marked =
      has_sis || (!roles.columns.empty() && (has_section || !header.find({"student"}).empty()));
  if (!has_student || !marked) return std::nullopt;
  roles.leading = header.find({"student", "lastname", "firstname", "id", "sisuserid", "sisloginid",
                               "integrationid", "rootaccount", "section"});
  return roles;
}

// `Lab 4 [Total Pts: 10 Score] |55102`. The shape, unlike the words, is the same in all languages.
std::optional<HeaderRoles> blackboard_header(const HeaderRow& header) {
  HeaderRoles roles{.platform = Platform::kBlackboard, .ids = header.find({"username"})};
  for (std::size_t i = 0; i < header.size(); ++i) {
    const std::size_t bar = header.title(i).rfind('|');
    if (bar == std::string::npos || !all_digits(tidy(header.title(i).substr(bar + 1)))) continue;
    const auto [title, detail] = split_bracket(tidy(header.title(i).substr(0, bar)), '[', ']');
    GradeColumn column{i, title, tidy(header.title(i).substr(bar + 1))};
    read_maximum(column, detail);
    if (ascii_lower(detail).find("up to") != std::string::npos) {
      column.unusable = "Blackboard calculates it from other columns";
    }
    for (const std::string& word : words(detail)) {
      if (is_one_of(word, {"percentage", "letter", "text", "incomplete"})) {
        column.unusable = "it does not show a score; set its primary display to Score";
      }
    }
    roles.columns.push_back(column);
  }
  if (roles.columns.empty()) return std::nullopt;
  roles.leading =
      header.find({"lastname", "firstname", "username", "studentid", "lastaccess", "availability"});
  if (roles.leading.empty() && roles.columns.front().index > 2) {
    roles.leading = {0, 1, 2};
    roles.naming = {1, 0};
    roles.ids = {2};
  }
  return roles;
}

// `Lab 4 Points Grade <Numeric MaxPoints:10 Weight:5>`
std::optional<HeaderRoles> brightspace_header(const HeaderRow& header) {
  HeaderRoles roles{.platform = Platform::kBrightspace,
                    .ids = header.find({"orgdefinedid", "username"}),
                    .trailing = header.find({"endoflineindicator"})};
  constexpr std::string_view kSuffix = " points grade";
  for (std::size_t i = 0; i < header.size(); ++i) {
    const auto [title, detail] = split_bracket(header.title(i), '<', '>');
    if (!ascii_lower(title).ends_with(kSuffix)) continue;
    const std::size_t maximum = std::min(ascii_lower(detail).find("max"), detail.size());
    roles.columns.push_back({.index = i, .title = title.substr(0, title.size() - kSuffix.size())});
    read_maximum(roles.columns.back(), detail.substr(maximum));
  }
  if (roles.trailing.empty() && roles.columns.empty()) return std::nullopt;
  roles.leading = in_file_order(roles.ids, {});
  return roles;
}

// In most languages, the header `Last modified (grade)` repeats the header `Grade`.
std::optional<HeaderRoles> moodle_header(const HeaderRow& header, std::span<const Row> rows) {
  HeaderRoles roles{.platform = Platform::kMoodle, .ids = header.find({"identifier"})};
  Indexes grade;
  for (std::size_t i = 0; i < header.size(); ++i) {
    const std::string inner = squash(split_bracket(header.title(i), '(', ')').second);
    if (const Indexes repeated = header.find({inner}); !repeated.empty()) {
      grade = repeated;
      roles.trailing = {i};
    }
  }
  if (grade.empty()) return std::nullopt;
  const bool english = !header.find({"lastmodifiedgrade"}).empty();
  if (!english) {
    const std::string first = rows.size() > 1 ? tidy(rows[1].cells.front()) : "";
    if (first.empty() || !all_digits(first.substr(first.size() - 1))) return std::nullopt;
    roles.ids = {0};
    if (grade[0] > 2) roles.naming = {1};  // An anonymous worksheet has only the status there.
    for (std::size_t i = 2; i < grade[0]; ++i) {
      if (i < rows[1].cells.size() && holds(rows[1].cells[i], '@')) roles.aliases = {i};
    }
  }
  roles.columns = {{.index = grade[0], .title = header.title(grade[0])}};
  if (!header.find({"scale"}).empty()) {
    roles.columns[0].unusable = "it takes the words of a scale; set the grade type to Point";
  }
  roles.maximum = english ? header.find({"maximumgrade"}) : Indexes{grade[0] + 1};
  roles.changeable = english ? header.find({"gradecanbechanged"}) : Indexes{grade[0] + 2};
  roles.status = header.find({"status"});
  // Under another title, it is one of the columns before the grade.
  for (std::size_t i = 1; !english && header.find({"status"}).empty() && i < grade[0]; ++i) {
    if (!holds(roles.naming, i) && !holds(roles.aliases, i) && !holds(header.groups(), i)) {
      roles.status.push_back(i);
    }
  }
  roles.leading = english ? header.find({"identifier", "fullname", "emailaddress"})
                          : in_file_order(roles.ids, roles.naming);
  return roles;
}

HeaderRoles with_excuses(HeaderRoles roles, const HeaderRow& header) {
  roles.role = header.find({"role", "roles"});
  roles.extension = header.find({"extension", "extensionduedate"});
  roles.deadlines = header.find({"duedate", "cutoffdate"});
  return roles;
}

}  // namespace

std::string unclear_maximum(std::string_view cell) {
  return "its maximum, '" + tidy(cell) + "', is not one clear number; give it as column_points";
}

std::optional<HeaderRoles> platform_header(std::span<const Row> rows) {
  const HeaderRow header(rows.front());
  std::optional<HeaderRoles> roles = blackboard_header(header);
  if (!roles) roles = brightspace_header(header);
  if (!roles) roles = canvas_header(header);
  if (!roles) roles = moodle_header(header, rows);
  if (!roles || header.size() < 2) return std::nullopt;
  if (roles->naming.empty()) roles->naming = header.naming();
  roles->aliases = in_file_order(roles->ids, in_file_order(roles->aliases, header.aliases()));
  if (roles->platform == Platform::kMoodle) roles->groups = header.groups();
  return with_excuses(*roles, header);
}

std::optional<HeaderRoles> plain_header(std::span<const Row> rows) {
  const HeaderRow header(rows.front());
  HeaderRoles roles{.ids = header.aliases(),
                    .aliases = header.aliases(),
                    .naming = header.naming(),
                    .groups = header.groups()};
  if (roles.ids.empty()) return std::nullopt;
  roles.leading = in_file_order(roles.ids, roles.naming);
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (holds(roles.leading, i) || holds(roles.groups, i)) continue;
    roles.columns.push_back({.index = i, .title = header.title(i)});
  }
  return with_excuses(roles, header);
}

}  // namespace cdplab::lms
