/// @file
/// Joins the submissions to the people on the roster. It never guesses: a doubt is reported.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lms/download.hpp"
#include "lms/roster.hpp"

namespace cdplab::lms {

/// A person with their work, a person without any, or work without a known person.
struct Student {
  std::string id;  ///< Different for each.
  std::string name;
  const Person* person = nullptr;
  const Submission* submission = nullptr;  ///< The members of a group share one.
  /// Why nothing may go to the gradebook or the student: whose work it is, or whether there is any.
  std::string doubt;
  std::string remark;          ///< Worth a look, but it holds nothing back.
  std::string excuse;          ///< Why a lab that they did not answer gets no automatic zero.
  bool sent_by_group = false;  ///< The download does not have the work under a person's name.

  /// By the id, or by any name that the roster has for the person.
  [[nodiscard]] bool is_called(std::string_view alias) const;
  [[nodiscard]] bool late() const;
};

/// The instructor's word on whose a submission is: roster aliases by the submission's name or id.
/// It outranks the download, and an empty list sets the submission aside.
using Identities = std::map<std::string, Words>;

/// @param roster Null if there is none.
/// @return By id, without the submissions that @p identities set aside. It points into the
/// arguments.
/// @throws InputError if the roster is from another platform, or lacks one of the identities.
[[nodiscard]] std::vector<Student> identify(const Download& download, const Roster* roster,
                                            const Identities& identities = {});

}  // namespace cdplab::lms
