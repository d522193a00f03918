/// @file
/// Recognises where a download comes from, and tells whose each of its files is.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lms/entry_name.hpp"
#include "lms/platform.hpp"
#include "lms/roster.hpp"

namespace cdplab::lms {

struct Listing {
  bool is_archive = false;
  Words paths;                                  ///< A folder's ends with `/`.
  std::map<std::string, std::string> receipts;  ///< Blackboard's, by file name.
};

struct Place {
  const EntryName* owner = nullptr;
  std::string path;  ///< Within the submission. Empty for its folder or its receipt.
};

class Layout {
 public:
  /// @param roster Null if there is none. It settles names that can be read in two ways.
  Layout(const Listing& listing, const Roster* roster);

  [[nodiscard]] Platform platform() const { return platform_; }
  /// The assignment's title, where the names hold it.
  [[nodiscard]] const std::string& title() const { return title_; }
  /// What tells this assignment from another, where the names hold it.
  [[nodiscard]] std::string assignment() const;
  [[nodiscard]] std::size_t owners() const { return owners_.size(); }
  /// The folders around the whole class, with a closing slash.
  [[nodiscard]] const std::string& enclosure() const { return enclosure_; }
  /// Nothing for a file that is nobody's.
  [[nodiscard]] std::optional<Place> place(const std::string& path) const;

 private:
  void name_owners(const std::map<std::string, bool>& tops, const Roster* roster);
  void split_off_title(const Listing& listing, const Roster* roster);

  Platform platform_ = Platform::kPlain;
  std::string enclosure_;
  std::string title_;
  std::map<std::string, EntryName> owners_;  ///< By their names at the top.
};

/// The start, up to a @p separator, that most often leaves somebody on the roster when it is taken
/// off @p names: `lab4-` of `lab4-ivo` and `lab4-mary-ann`. Empty if none does.
[[nodiscard]] std::string shared_prefix(const Words& names, char separator, const Roster& roster);

}  // namespace cdplab::lms
