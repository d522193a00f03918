// A gradebook is refused with a reason, or its upload gives each person their own mark.
#include "base/errors.hpp"
#include "lms/upload.hpp"
#include "target.hpp"
#include "tests/lms/fixtures.hpp"

namespace cdplab::lms {
namespace {

using fuzz::require;

void check_people(const Roster& roster) {
  for (std::size_t i = 0; i < roster.people.size(); ++i) {
    const Person& person = roster.people[i];
    require(roster.with_id(person.id) == People{i}, "an id finds its one person");
    require(person.row.cells.size() == roster.header.size(), "a row is as wide as the header");
  }
}

void check_row(const Roster& roster, const GradeColumn& column, const Person& person,
               const Cells& cells, const Mark& mark) {
  require(cells.size() == roster.leading.size() + 1 + roster.trailing.size(), "an upload's width");
  for (std::size_t i = 0; i < roster.leading.size(); ++i) {
    if (holds(roster.naming, roster.leading[i]) || roster.platform == Platform::kPlain) {
      require(tidy(cells[i]).find_first_of("=+-@") != 0, "no name is a formula");
    } else {
      require(cells[i] == person.row.cells[roster.leading[i]], "an id goes back as it came");
    }
  }
  const std::string& cell = cells[roster.leading.size()];
  const bool is_new = column.index >= roster.header.size();
  const std::string exported = is_new ? "" : person.row.cells[column.index];
  if (parse_number(exported)) require(cell == exported, "a mark entered by hand stays");
  if (!exported.empty()) return;
  const double points = column.points.value_or(0) > 0 ? *column.points : mark.max_score;
  const std::optional<double> written = parse_number(cell);
  require(written && same_mark(*written, mark.score / mark.max_score * points),
          "an empty cell gets its person's mark");
}

void check_upload(const Roster& roster) {
  const ColumnPlan plan = plan_columns(roster, kLabs, {"dfs"});
  require(plan.columns.size() + plan.problems.size() == 1, "a lab has a column or a reason");
  if (plan.columns.empty()) return;
  const auto mark_of = [&](const Person& person) {
    return Mark{.score = double((&person - roster.people.data()) % 8 + 1), .max_score = 8};
  };
  UploadHistory history;
  const Upload upload = make_upload(
      roster, plan.columns, [&](const Person& person, auto&) { return mark_of(person); }, history);
  const std::optional<std::string> text = decode(upload.bytes, roster.encoding);
  require(text.has_value(), "an upload is in its export's encoding");
  const std::vector<Row> rows = parse_csv(*text, roster.separator);
  require(rows.size() > roster.people.size(), "an upload has a row for each person");
  auto row = rows.end() - std::ssize(roster.people);
  for (const Person& person : roster.people) {
    check_row(roster, plan.columns[0].column, person, row++->cells, mark_of(person));
  }
}

void try_roster(std::string_view input) {
  Roster roster;
  try {
    roster = parse_roster(input);
  } catch (const InputError&) {
    return;
  }
  check_people(roster);
  check_upload(roster);
}

const fuzz::Target kRosterTarget("roster", try_roster);

}  // namespace
}  // namespace cdplab::lms
