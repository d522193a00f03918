/// @file
/// What the reference solution did: all that a check may know of it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/lab.hpp"
#include "model/profile.hpp"
#include "model/run.hpp"

namespace cdplab::grade {

/// Grids of one shape at one depth. The host's launch has depth 0.
struct LaunchGroup {
  std::uint32_t depth = 0;
  Dim3 grid;
  Dim3 block;
  std::uint64_t count = 0;

  bool operator==(const LaunchGroup&) const = default;
};

/// For one case.
struct Expected {
  std::string inputs_hash;          ///< Of the case that it was recorded for.
  std::vector<ArrayResult> arrays;  ///< As Job::arrays.
  std::vector<std::string> lines;   ///< Without their line ends.
  std::vector<LaunchGroup> groups;  ///< By depth.
  std::uint64_t launches = 0;       ///< As Run::launches().
  std::uint64_t refusals = 0;       ///< Launches that the case makes fail on purpose.
  std::uint64_t instructions = 0;   ///< WorkCounts::instructions.
  bool reads_arrays = true;
  std::optional<Cost> cost;  ///< Of its optimised code, if anything needs that.

  [[nodiscard]] std::uint64_t grids_launched(bool by_host) const;
};

/// The content of `expected.json`, which stands in for a solution.
struct Recording {
  std::string contract_hash;
  std::map<std::string, Expected> cases;
  std::optional<Cost> usual_profile;  ///< Of ProfileSettings::usual_case, if that is not graded.
};

[[nodiscard]] Expected summarize(const course::Case& of, const Run& reference);
[[nodiscard]] std::string inputs_hash(const course::Case& of);

enum class Cases { kPublic, kAll };

[[nodiscard]] std::string write_recording(const course::Lab& lab, const Recording& recording,
                                          Cases which);

/// @throws CannotJudge if it is damaged, has a newer format, or does not match the lab.
[[nodiscard]] Recording read_recording(const course::Lab& lab, const std::filesystem::path& file);

}  // namespace cdplab::grade
