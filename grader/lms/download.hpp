/// @file
/// Reads a whole class's submissions, and keeps of each only the answers.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "lms/entry_name.hpp"
#include "lms/matcher.hpp"
#include "lms/roster.hpp"

namespace cdplab::lms {

struct Submission {
  Sender sender;
  Match match;
  /// The file beside which the platform shows feedback: the latest, and text if possible.
  Arrival latest;
  bool late = false;
};

/// A file that is nobody's.
struct Stray {
  std::string path;
  bool may_be_work = true;  ///< It is not plainly a list or a note.
};

struct Download {
  Platform platform = Platform::kPlain;
  std::string title;       ///< The assignment's, where the platform gives it.
  std::string assignment;  ///< Its title or number, where the files' names hold one.
  std::vector<Submission> submissions;
  std::vector<Stray> strays;
};

/// @param roster Null if there is none.
/// @param ignored A folder that is no part of the download even if it lies in it.
/// @throws InputError if it cannot be read, or holds no submission.
[[nodiscard]] Download read_download(const std::filesystem::path& path,
                                     std::span<const LabSign> labs, const Roster* roster,
                                     const std::filesystem::path& ignored = {});

/// The labs that somebody has worked on or, if there is none, whose skeletons were handed in.
[[nodiscard]] Words labs_handed_in(const Download& download, std::span<const LabSign> labs);

}  // namespace cdplab::lms
