/// @file
/// What the name of each submission says about whose it is.
#pragma once

#include <string>
#include <vector>

#include "lms/identity.hpp"

namespace cdplab::lms {

struct Claim {
  People owners;
  // Whose it might be too, so that they are not known to lack work.
  People suspects;
  Words suspect_words;  ///< Anybody with one of these in their name.
  bool suspects_all = false;
  std::string doubt;
  std::string remark;
  bool as_group = false;
  bool is_stated = false;     ///< By the course file.
  bool names_person = false;  ///< Whatever is stated, the sender is one person on the roster.
};

/// Null if the course file says nothing of this sender.
[[nodiscard]] const Words* stated_owners(const Sender& sender, const Identities& identities);

/// One for each submission, taken on its own.
/// @throws InputError if the roster lacks one of the identities.
[[nodiscard]] std::vector<Claim> claims_of(const Download& download, const Roster& roster,
                                           const Identities& identities);

}  // namespace cdplab::lms
