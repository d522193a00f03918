/// @file
/// The folder for results: private, used by one run at a time, with its own memory in `.state/`.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "base/descriptor.hpp"
#include "base/output.hpp"

namespace cdplab::cohort {

struct Cohort;

inline constexpr const char* kStateFolder = ".state";

/// Creates the folder, and makes all that this process writes from now on its owner's only.
/// @throws InputError if it is another assignment's, or grading would replace a file not its own.
void prepare_out_folder(const Cohort& cohort);

/// The guard on its files, which has claimed those at the top that this run writes.
[[nodiscard]] OutputFolder out_files(const Cohort& cohort);

/// Shards that share the folder take turns at its files.
[[nodiscard]] Descriptor wait_for_turn(const std::filesystem::path& out);

/// Held until the descriptor closes. Different shards may share a folder.
/// @throws InputError if another run holds it.
[[nodiscard]] Descriptor lock_out_folder(const std::filesystem::path& out, const std::string& part);

/// An empty object if there is no such file yet.
/// @throws InputError if it is damaged, or was written by a newer cdplab.
[[nodiscard]] nlohmann::json read_state(const std::filesystem::path& file);
void write_state(const std::filesystem::path& file, nlohmann::json state);

}  // namespace cdplab::cohort
