/// @file
/// The static part of the feedback page, which the build puts together from this folder.
#pragma once

#include <string_view>

namespace cdplab::report::html {

/// Holds `{{text}}` and then `{{data}}`, once each.
[[nodiscard]] std::string_view page_template();
/// The same for the page of a profile, from `report/profile`.
[[nodiscard]] std::string_view profile_template();

}  // namespace cdplab::report::html
