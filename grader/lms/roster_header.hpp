/// @file
/// Tells from a gradebook's header which platform wrote it, and what each column is for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lms/roster.hpp"

namespace cdplab::lms {

using Indexes = std::vector<std::size_t>;

struct HeaderRoles {
  Platform platform = Platform::kPlain;
  Indexes ids;  ///< The first that is filled holds a person's id.
  Indexes aliases;
  Indexes naming;  ///< Given name first.
  Indexes groups;
  Indexes status;
  Indexes role;
  Indexes extension;
  Indexes deadlines;
  Indexes changeable;  ///< Moodle's `Grade can be changed`.
  Indexes maximum;     ///< Moodle's, which stands in every row.
  Indexes leading;
  Indexes trailing;
  std::vector<GradeColumn> columns;
};

/// For GradeColumn::unusable.
[[nodiscard]] std::string unclear_maximum(std::string_view cell);

/// @param rows The supposed header, and the rows below it.
[[nodiscard]] std::optional<HeaderRoles> platform_header(std::span<const Row> rows);

/// For a list of students that comes from none of the platforms.
[[nodiscard]] std::optional<HeaderRoles> plain_header(std::span<const Row> rows);

}  // namespace cdplab::lms
