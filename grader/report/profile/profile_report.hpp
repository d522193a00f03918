/// @file
/// A Profile as text, as JSON and as a page.
#pragma once

#include <string>
#include <vector>

#include "model/profile.hpp"
#include "report/terminal.hpp"

namespace cdplab::report {

struct ProfileReport {
  std::string title;  ///< The program's file, or the lab and its case.
  std::string file;   ///< The source that is shown first.
  Profile profile;
  std::vector<Version> versions;   ///< In a lab: the answer, and then what it is compared with.
  std::vector<std::string> notes;  ///< Sentences on what the estimate leaves out.
  std::string measured_on;         ///< The card behind Version::measured.
};

[[nodiscard]] std::string format_profile(const ProfileReport& report, const SourceLookup& sources,
                                         const Style& style);

[[nodiscard]] std::string profile_document(const ProfileReport& report);

[[nodiscard]] std::string profile_page(const ProfileReport& report, const SourceLookup& sources);

/// The lines of all kernels, each once, in the order of the source.
[[nodiscard]] std::vector<LineProfile> merged_lines(const Profile& profile);

/// The access that a finding is about, or null. Profile::findings are as Profile::savings.
[[nodiscard]] const WarpAccess* access_behind(const Profile& profile, std::size_t finding);

/// A warp's access over sectors or banks, and the launch tree in time. Each ends with a line end.
[[nodiscard]] std::string draw_access(const WarpAccess& access, const Style& style);
[[nodiscard]] std::string draw_timeline(const Profile& profile, const Style& style);

}  // namespace cdplab::report
