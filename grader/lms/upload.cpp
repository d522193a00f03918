#include "lms/upload.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cdplab::lms {
namespace {

std::string cell_at(const Cells& cells, std::size_t index) {
  return index < cells.size() ? cells[index] : "";
}

// Blackboard fills an ungraded attempt's cell with words, and Moodle with a dash.
bool awaits_mark(const std::string& cell) {
  return is_one_of(ascii_lower(tidy(cell)),
                   {"", "-", "needs grading", "needs marking", "in progress"});
}

class UploadBuilder {
 public:
  UploadBuilder(const Roster& roster, std::span<const LabColumn> columns)
      : roster_(roster), columns_(columns) {}

  // @param mark_cell Gives the cell of a lab's column.
  void add_line(const Cells& exported,
                const std::function<std::string(const LabColumn&)>& mark_cell) {
    Cells cells;
    for (const std::size_t index : roster_.leading) cells.push_back(identity_cell(exported, index));
    for (const LabColumn& column : columns_) cells.push_back(mark_cell(column));
    for (const std::size_t index : roster_.trailing) cells.push_back(cell_at(exported, index));
    text_ += csv_line(cells, roster_.separator, roster_.quote_all);
  }

  [[nodiscard]] std::string bytes() const { return encode(text_, roster_.encoding); }

 private:
  // No import matches on a name where it has an id, so a name can be kept from being a formula.
  [[nodiscard]] std::string identity_cell(const Cells& exported, std::size_t index) const {
    const std::string cell = cell_at(exported, index);
    const std::string guarded = text_cell(cell);
    const bool free_text = holds(roster_.naming, index) || roster_.platform == Platform::kPlain;
    return free_text && guarded != tidy(cell) ? guarded : cell;
  }

  const Roster& roster_;
  std::span<const LabColumn> columns_;
  std::string text_;
};

// Says whether the cell is ours to fill, and if so, records the mark.
bool take_cell(const std::string& cell, double mark, bool only_if_empty, bool overwrite,
               std::vector<double>& ours) {
  if (!awaits_mark(cell)) {
    const std::optional<double> held = parse_number(cell);
    if (!held || only_if_empty) return false;
    const auto uploaded =
        std::ranges::find_if(ours, [&](double old) { return same_mark(old, *held); });
    if (uploaded == ours.end() && !overwrite) return false;
    // The platform has that one now, so an older one could only come back by hand.
    ours.erase(ours.begin(), uploaded);
  }
  std::erase_if(ours, [&](double old) { return same_mark(old, mark); });
  ours.push_back(mark);
  return true;
}

}  // namespace

std::string upload_name(const Roster& roster) {
  const bool as_xls = roster.platform == Platform::kBlackboard && roster.separator == '\t';
  const bool own = is_course_platform(roster.platform);
  return fmt::format("{}-import.{}",
                     own ? ascii_lower(platform_name(roster.platform)) : "gradebook",
                     as_xls ? "xls" : "csv");
}

Upload make_upload(const Roster& roster, std::span<const LabColumn> columns,
                   const MarkSource& mark_of, UploadHistory& history, bool overwrite) {
  Upload upload{.file_name = upload_name(roster)};
  const auto new_cell = [&](const Person& person, const LabColumn& lab_column) {
    const GradeColumn& column = lab_column.column;
    std::string cell = cell_at(person.row.cells, column.index);
    const std::optional<Mark> mark = mark_of(person, lab_column);
    if (!mark) return cell;
    const double share = mark->max_score > 0 ? mark->score / mark->max_score : 0;
    const double points = column.points.value_or(0) > 0 ? share * *column.points : mark->score;
    const std::string key =
        fmt::format("{}: {}", column.id.empty() ? column.title : column.id, person.id);
    const bool ours = take_cell(cell, points, mark->for_missing_work, overwrite, history[key]);
    const std::optional<double> held = parse_number(cell);
    if (ours || (held && same_mark(*held, points))) {
      ++upload.marks;
    } else if (!mark->for_missing_work) {
      upload.kept.push_back({&person, &lab_column, tidy(cell), points});
    }
    return ours ? format_number(points, roster.decimal_mark) : cell;
  };

  UploadBuilder builder(roster, columns);
  builder.add_line(roster.header, [&](const LabColumn& used) {
    return used.column.index < roster.header.size() ? roster.header[used.column.index]
                                                    : used.column.title;
  });
  if (!roster.points_row.empty()) {
    builder.add_line(roster.points_row,
                     [&](const LabColumn& used) { return roster.points_row[used.column.index]; });
  }
  for (const Person& person : roster.people) {
    builder.add_line(person.row.cells,
                     [&](const LabColumn& used) { return new_cell(person, used); });
  }
  std::erase_if(history, [](const auto& cell) { return cell.second.empty(); });
  upload.bytes = builder.bytes();
  return upload;
}

}  // namespace cdplab::lms
