#include "lms/identity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "lms/claims.hpp"
#include "lms/suspicions.hpp"

namespace cdplab::lms {
namespace {

bool has_same_answers(const Submission& left, const Submission& right) {
  return std::ranges::equal(left.match.answers, right.match.answers, {}, &Answer::text,
                            &Answer::text);
}

// Whoever the course file gives a submission has no other, as when both partners handed in.
void prefer_stated_claims(std::vector<Claim>& claims, const Download& download) {
  std::map<std::size_t, std::size_t> stated_for;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (!claims[i].is_stated) continue;
    std::erase_if(claims[i].owners, [&](std::size_t owner) {
      const std::size_t first = stated_for.try_emplace(owner, i).first->second;
      return first != i && has_same_answers(download.submissions[first], download.submissions[i]);
    });
  }
  for (Claim& claim : claims) {
    if (claim.is_stated || claim.owners.empty()) continue;
    std::erase_if(claim.owners, [&](std::size_t owner) { return stated_for.contains(owner); });
    if (claim.owners.empty()) claim = {.is_stated = true};
  }
}

// Two submissions for one person: neither is believed.
void cancel_rival_claims(std::vector<Claim>& claims, const Roster& roster) {
  std::vector<int> times_claimed(roster.people.size());
  for (const Claim& claim : claims) {
    for (const std::size_t owner : claim.owners) ++times_claimed[owner];
  }
  for (Claim& claim : claims) {
    const auto contested = std::ranges::find_if(
        claim.owners, [&](std::size_t owner) { return times_claimed[owner] > 1; });
    if (contested == claim.owners.end()) continue;
    const Person& person = roster.people[*contested];
    claim.doubt = fmt::format(
        "more than one submission fits {} ({}); name the people only for the one that counts",
        person.name, person.id);
    claim.suspects = std::exchange(claim.owners, {});
  }
}

Student as_sent(const Submission& submission) {
  const Sender& sender = submission.sender;
  return {.id = tidy(sender.id),
          .name = sender.name.empty() ? tidy(sender.id) : sender.name,
          .submission = &submission,
          .doubt = sender.doubt};
}

// Without a roster, the course file's own words are the partners' ids.
std::vector<Student> as_sent_or_stated(const Download& download, const Identities& identities) {
  std::vector<Student> students;
  std::map<std::string, const Submission*> stated;
  for (const Submission& submission : download.submissions) {
    const Words* owners = stated_owners(submission.sender, identities);
    for (const std::string& id : owners == nullptr ? Words() : *owners) {
      const auto [first, is_first] = stated.try_emplace(id, &submission);
      if (!is_first && has_same_answers(*first->second, submission)) continue;
      students.push_back({.id = tidy(id),
                          .name = tidy(id),
                          .submission = &submission,
                          .doubt = is_first ? "" : "more than one submission fits " + tidy(id)});
    }
  }
  for (const Submission& submission : download.submissions) {
    const Sender& sender = submission.sender;
    if (stated_owners(sender, identities) != nullptr || stated.contains(sender.id)) continue;
    students.push_back(as_sent(submission));
  }
  return students;
}

std::vector<Student> join_to_roster(const Download& download, const Roster& roster,
                                    const Identities& identities) {
  std::vector<Claim> claims = claims_of(download, roster, identities);
  prefer_stated_claims(claims, download);
  cancel_rival_claims(claims, roster);

  std::vector<Student> students;
  std::vector<bool> present(roster.people.size());
  Suspicions suspicions;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Claim& claim = claims[i];
    Student student = as_sent(download.submissions[i]);
    suspicions.add(student.name, claim);
    student.doubt = claim.doubt;
    student.remark = claim.remark;
    student.sent_by_group = !claim.names_person;
    if (claim.owners.empty() && (!claim.is_stated || !claim.doubt.empty())) {
      students.push_back(student);
    }
    for (const std::size_t owner : claim.owners) {
      present[owner] = true;
      student.person = &roster.people[owner];
      if (claim.as_group || is_course_platform(download.platform)) student.id = student.person->id;
      student.name = student.person->name.empty() ? student.id : student.person->name;
      students.push_back(student);
    }
  }
  for (std::size_t i = 0; i < roster.people.size(); ++i) {
    const Person& person = roster.people[i];
    if (present[i] || person.test_student) continue;
    students.push_back({.id = person.id, .name = person.name, .person = &person});
  }
  for (Student& student : students) {
    const std::string work = student.person == nullptr ? "" : suspicions.work_of(student, &roster);
    const std::string may_be_theirs = fmt::format("the submission {} may be theirs", work);
    if (!work.empty() && student.submission == nullptr) {
      student.doubt = "no work was matched, but " + may_be_theirs;
    } else if (student.person != nullptr) {
      student.excuse = work.empty() ? student.person->excuse : may_be_theirs;
      if (student.person->has_work && student.submission == nullptr) {
        student.excuse = "the worksheet shows work that the download lacks. Download it again";
      }
    }
  }
  return students;
}

}  // namespace

bool Student::is_called(std::string_view alias) const {
  const auto same = [wanted = ascii_lower(alias)](const std::string& known) {
    return ascii_lower(known) == wanted;
  };
  return same(id) || (person != nullptr && std::ranges::any_of(person->aliases, same));
}

bool Student::late() const {
  return submission != nullptr && (submission->late || (person != nullptr && person->late));
}

std::vector<Student> identify(const Download& download, const Roster* roster,
                              const Identities& identities) {
  std::vector<Student> students;
  if (roster == nullptr) {
    students = as_sent_or_stated(download, identities);
  } else if (is_course_platform(download.platform) && is_course_platform(roster->platform) &&
             download.platform != roster->platform) {
    throw InputError(fmt::format("the submissions come from {}, but the roster from {}",
                                 platform_name(download.platform),
                                 platform_name(roster->platform)));
  } else {
    students = join_to_roster(download, *roster, identities);
  }
  excuse_for_strays(students, download, roster);
  // Where two would have one id, a known person with work keeps it.
  std::ranges::stable_sort(students, {}, [](const Student& student) {
    return std::pair(student.person == nullptr, student.submission == nullptr);
  });
  std::set<std::string> taken;
  for (Student& student : students) {
    const std::string wanted = student.id;
    for (int copy = 2; !taken.insert(student.id).second; ++copy) {
      student.id = fmt::format("{} ({})", wanted, copy);
    }
  }
  std::ranges::sort(students, {}, &Student::id);
  return students;
}

}  // namespace cdplab::lms
