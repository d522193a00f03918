#include "lms/suspicions.hpp"

#include <fmt/core.h>

namespace cdplab::lms {
namespace {

// By an id or a whole name.
People people_named_in(const std::string& path, const Roster* roster) {
  constexpr std::size_t kShortestId = 3;  // A shorter number is that of a lab or a copy.
  People named;
  std::string previous;
  for (const std::string& word : roster == nullptr ? Words() : words(path)) {
    for (const People& people :
         {word.size() < kShortestId ? People() : roster->with_alias(word), roster->with_name(word),
          roster->with_name(previous + ' ' + word)}) {
      named.insert(named.end(), people.begin(), people.end());
    }
    previous = word;
  }
  return named;
}

}  // namespace

void Suspicions::add(const std::string& work, const Claim& claim) {
  for (const std::size_t suspect : claim.suspects) by_person_.try_emplace(suspect, work);
  for (const std::string& word : claim.suspect_words) by_word_.try_emplace(word, work);
  if (claim.suspects_all && of_all_.empty()) of_all_ = work;
}

std::string Suspicions::work_of(const Student& student, const Roster* roster) const {
  if (student.person != nullptr) {
    const auto found = by_person_.find(std::size_t(student.person - roster->people.data()));
    if (found != by_person_.end()) return found->second;
  }
  for (const std::string& word : words(student.name)) {
    if (by_word_.contains(word)) return by_word_.at(word);
  }
  return of_all_;
}

void excuse_for_strays(std::vector<Student>& students, const Download& download,
                       const Roster* roster) {
  Suspicions suspicions;
  for (const Stray& stray : download.strays) {
    // A file that may be work is anybody's, unless its path says whose.
    const People named = people_named_in(stray.path, roster);
    suspicions.add(stray.path, {.suspects = named,
                                .suspect_words = stray.may_be_work ? words(stray.path) : Words(),
                                .suspects_all = stray.may_be_work && named.empty()});
  }
  // A file may also have slipped into another's folder, or be named after a partner too.
  Suspicions of_absentees;
  for (const Submission& submission : download.submissions) {
    const auto add = [&](const std::string& path) {
      of_absentees.add(fmt::format("{} of {}", path, tidy(submission.sender.id)),
                       {.suspects = people_named_in(path, roster)});
    };
    for (const Answer& answer : submission.match.answers) add(answer.path);
    for (const Unused& file : submission.match.unused) add(file.path);
  }
  for (Student& student : students) {
    std::string file = suspicions.work_of(student, roster);
    if (file.empty() && student.submission == nullptr) file = of_absentees.work_of(student, roster);
    if (!file.empty()) {
      student.excuse = fmt::format("{} may be theirs. Put it with their work, or remove it", file);
    }
  }
}

}  // namespace cdplab::lms
