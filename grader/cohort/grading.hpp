/// @file
/// Gets a result for each different answer in a class: from the store, or else from a worker.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "cohort/cohort.hpp"
#include "cohort/store.hpp"
#include "compile/compiler.hpp"
#include "execute/gpu/card.hpp"

namespace cdplab::cohort {

struct Machinery {
  compile::Options compile;
  /// With 0, only what is stored is used: by another build, if this one has stored nothing.
  unsigned jobs = 1;
  /// Only called in a worker, where it opens the card once. It may give null. Empty for no GPU.
  std::function<gpu::Card*()> card;
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> progress;
};

struct Graded {
  std::map<std::string, grade::Result> results;  ///< By result_key().
  std::size_t reused = 0;
  /// For a result of another release, from its result_key() to its key in the Store.
  std::map<std::string, std::string> earlier_keys;
};

/// Drops the stored results of this class's answers.
void forget_results(const Cohort& cohort, Store& store);

/// Each result is saved as soon as it is known.
/// @throws CannotJudge if one cannot be saved.
[[nodiscard]] Graded grade_cohort(const Cohort& cohort, const Machinery& machinery, Store& store);

/// Findings never carry a student's own file name, so that equal answers have equal results.
[[nodiscard]] inline std::string display_name(const course::Lab& lab) { return lab.name + ".cu"; }

}  // namespace cdplab::cohort
