/// @file
/// Gathers findings over cases and schedules, so that each mistake is told once.
#pragma once

#include <string>
#include <vector>

#include "course/lab.hpp"
#include "explain/causes.hpp"
#include "grade/grader.hpp"
#include "model/finding.hpp"

namespace cdplab::grade {

/// Leaves only the kind and the lines. All else may tell of a hidden case's data, and an
/// answer can steer what a message says.
[[nodiscard]] Finding concealed(const Finding& finding, const course::Case& of);

class FindingList {
 public:
  FindingList(const course::Lab& lab, const Options& options) : lab_(lab), options_(options) {}

  /// @param check The check that found it; empty for the simulator. A check is heard on the first
  /// case that it fails, and the simulator once for each kind and set of lines.
  void add(Finding finding, const course::Case& of, const std::string& schedule,
           const std::string& check = "");

  /// Errors first, each with its effects folded under it.
  [[nodiscard]] std::vector<Finding> take();

 private:
  struct Entry {
    std::string key;
    explain::Sighting sighting;
    std::vector<std::string> cases;
  };

  const course::Lab& lab_;
  const Options& options_;
  std::vector<Entry> entries_;
};

}  // namespace cdplab::grade
