#include "lms/upload.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cdplab::lms {
namespace {

std::string cell_at(const Cells& cells, std::size_t index) {
  return index < cells.size() ? cells[index] : "";
}

// Moodle fills an empty cell with a dash.
bool is_blank(const std::string& cell) { return is_one_of(tidy(cell), {"", "-"}); }

// Blackboard says so where it has an attempt.
bool awaits_mark(const std::string& cell) {
  return is_one_of(ascii_lower(tidy(cell)), {"needs grading", "needs marking", "in progress"});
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

// In a cell's history: Canvas may have given a 0 while the work was missing.
constexpr double kWasMissing = -1;

enum class Cell {
  kFree,
  kAgrees,    // It shows this mark, but is not ours, or has a late deduction.
  kByCanvas,  // Canvas's own policies explain it, though a person might too.
  kByHand,
};

// @param ours The marks of earlier uploads. Those that can no longer come back are dropped.
Cell judge_cell(const std::string& cell, const Mark& mark, double points, bool on_canvas,
                bool overwrite, std::vector<double>& ours) {
  const std::optional<double> held = parse_number(cell);
  if (mark.for_missing_work && !is_blank(cell)) return held == 0 ? Cell::kAgrees : Cell::kByHand;
  if (held != 0) std::erase(ours, kWasMissing);
  if (!held) return is_blank(cell) || awaits_mark(cell) ? Cell::kFree : Cell::kByHand;
  const auto uploaded =
      std::ranges::find_if(ours, [&](double old) { return same_mark(old, *held); });
  if (uploaded != ours.end() || overwrite) {
    // The platform has that one now, so an older one could only come back by hand.
    ours.erase(ours.begin(), uploaded);
    return Cell::kFree;
  }
  if (on_canvas && mark.late && held == 0 && ours.empty()) ours.push_back(kWasMissing);
  if (holds(ours, kWasMissing) && points > 0) return Cell::kByCanvas;
  // Canvas exports a late mark after its deduction, and deducts again from a new one.
  const bool may_be_deducted = on_canvas && mark.late;
  const auto is_higher = [&](double old) { return old > *held; };
  const auto is_outdated = [&](double old) { return is_higher(old) && !same_mark(old, points); };
  if (may_be_deducted && std::ranges::any_of(ours, is_outdated)) return Cell::kByCanvas;
  const bool agrees =
      same_mark(*held, points) || (may_be_deducted && std::ranges::any_of(ours, is_higher));
  return agrees ? Cell::kAgrees : Cell::kByHand;
}

// Empty if Moodle's import takes the mark.
std::string why_moodle_skips(const Roster& roster, const Person& person, double points) {
  if (person.is_locked) return "the grade is locked. Unlock it in the gradebook before you upload";
  if (points > roster.columns.front().points.value_or(points) + 0.005) {
    return "it is above the worksheet's maximum. Correct column_points";
  }
  return same_mark(points, 0) ? "the newest Moodle passes over a 0. Enter it by hand" : "";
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
    const bool on_canvas = roster.platform == Platform::kCanvas;
    std::vector<double>& ours =
        history[fmt::format("{}: {}", column.id.empty() ? column.title : column.id, person.id)];
    const std::optional<Mark> mark = mark_of(person, lab_column);
    if (on_canvas && (!mark || mark->for_missing_work) && ours.empty()) ours.push_back(kWasMissing);
    if (!mark) return cell;
    const double share = mark->max_score > 0 ? mark->score / mark->max_score : 0;
    const double points = column.points.value_or(0) > 0 ? share * *column.points : mark->score;
    const auto note = [&](const char* problem, const std::string& detail) {
      upload.notes.push_back({&person, &lab_column, problem, detail});
    };
    const std::string holding = fmt::format("\"{}\" holds {}", column.title, tidy(cell));
    const Cell state = judge_cell(cell, *mark, points, on_canvas, overwrite, ours);
    if (state == Cell::kByHand && !mark->for_missing_work) {
      note("cell-kept", holding + ", which stays; the mark would be " + format_number(points));
    }
    if (state != Cell::kByHand) ++upload.marks;
    if (state == Cell::kByHand || state == Cell::kAgrees) return cell;
    if (state == Cell::kByCanvas) {
      note("cell-replaced",
           fmt::format("{}, as Canvas's policy for late or missing work would leave it, so the "
                       "upload has {}. If you entered it yourself, add an override",
                       holding, format_number(points)));
    }
    if (roster.platform == Platform::kMoodle &&
        !same_mark(parse_number(cell).value_or(-1), points)) {
      const std::string why = why_moodle_skips(roster, person, points);
      if (!why.empty())
        note("moodle-skips", fmt::format("the mark is {}, but {}", format_number(points), why));
    }
    std::erase_if(ours, [&](double old) { return same_mark(old, points); });
    ours.push_back(points);
    return format_number(points, roster.decimal_mark);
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
