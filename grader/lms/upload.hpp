/// @file
/// Writes the file that a platform imports, without undoing what somebody entered by hand.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lms/columns.hpp"
#include "lms/roster.hpp"

namespace cdplab::lms {

struct Mark {
  double score = 0;
  double max_score = 0;
  bool for_missing_work = false;  ///< It goes only into an empty cell.
  bool late = false;
};

/// The marks that earlier uploads put into each cell, oldest first. A cell that holds one of them
/// is ours to change; any other mark was entered by hand.
using UploadHistory = std::map<std::string, std::vector<double>>;

/// A cell that needs a person's look.
struct CellNote {
  const Person* person = nullptr;
  const LabColumn* column = nullptr;
  std::string problem;  ///< As `needs-review.csv` calls it.
  std::string detail;
};

struct Upload {
  std::string file_name;
  std::string bytes;
  std::size_t marks = 0;  ///< The cells that hold our mark.
  std::vector<CellNote> notes;
};

/// Nothing leaves the cell as it was exported.
using MarkSource = std::function<std::optional<Mark>(const Person&, const LabColumn&)>;

[[nodiscard]] std::string upload_name(const Roster& roster);

/// @param overwrite Replaces numbers entered by hand too. `EX` and other text always stay.
[[nodiscard]] Upload make_upload(const Roster& roster, std::span<const LabColumn> columns,
                                 const MarkSource& mark_of, UploadHistory& history,
                                 bool overwrite = false);

}  // namespace cdplab::lms
