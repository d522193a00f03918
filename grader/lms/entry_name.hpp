/// @file
/// Reads the names that each platform gives to the files and folders at the top of a download.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lms/intake.hpp"

namespace cdplab::lms {

/// Who handed something in, as far as the download says.
struct Sender {
  std::string id;
  std::string name;
  std::string alias;  ///< What the roster may call them, if that is not the id.
  bool anonymous = false;
  std::string doubt;  ///< Why even the id is not certain.
};

struct EntryName {
  Sender sender;
  std::string file;  ///< The student's own name for it. Empty for a folder or a receipt.
  Arrival arrival;
  std::string assignment;  ///< Its number, where the name has one.
};

/// Every reading, the likeliest first: a group's name and a file's name can both hold numbers.
[[nodiscard]] std::vector<EntryName> read_canvas_name(const std::string& name);

[[nodiscard]] std::optional<EntryName> read_moodle_name(const std::string& name);

/// Sender::id is still `TITLE_USERNAME`: one name does not tell where the title ends.
[[nodiscard]] std::optional<EntryName> read_blackboard_name(const std::string& name);

[[nodiscard]] std::optional<EntryName> read_brightspace_name(const std::string& name);

/// Whether Canvas would write the person's name like this, in either order of its parts.
[[nodiscard]] bool fits_canvas_name(std::string_view written, std::string_view person);

}  // namespace cdplab::lms
