/// @file
/// The files through which `cdplab run` and the runtime inside the user's program talk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/finding.hpp"
#include "model/job.hpp"
#include "report/terminal.hpp"

namespace cdplab::cudart {

/// Names the folder that holds a run's Settings, and later its Outcome.
inline constexpr const char* kRunFolderVariable = "CDPLAB_RUN_FOLDER";

/// A source, or a header that belongs to neither the system nor the toolkit.
struct UserFile {
  std::string name;           ///< What findings call it.
  std::string path;           ///< Absolute.
  std::string compiled_path;  ///< What debug information calls it, lexically normal.
  std::string text;
};

/// Host instructions that come from one line of a UserFile, at their addresses before loading.
struct CodeRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::size_t file = 0;
  int line = 0;
};

/// What is known of a built program. It lies in the program's folder, with the PTX.
struct Manifest {
  std::vector<UserFile> files;
  std::vector<CodeRange> code;  ///< By address.
  std::size_t modules = 0;
  int runtime_version = 0;          ///< `CUDART_VERSION` in the headers that it was built with.
  int architecture = 0;             ///< 75 for `compute_75`.
  bool per_thread_streams = false;  ///< Stream 0 means `cudaStreamPerThread`.
  std::vector<Finding> findings;    ///< The compilers'. After an error there is no program.

  /// Null for a file that is not the user's.
  [[nodiscard]] const UserFile* file_compiled_as(const std::filesystem::path& path) const;
  [[nodiscard]] report::SourceLookup sources() const;
};

struct Settings {
  std::string program_folder;
  std::string schedule;
  std::uint64_t work_scale = 1;
  std::string replay;
  bool wants_page = false;
};

struct Outcome {
  enum class End {
    kUnknown,      ///< The program was killed before the runtime could finish.
    kByProgram,    ///< It exited or crashed by itself.
    kStopped,      ///< The runtime ended it, since on a GPU it would hang.
    kCannotJudge,  ///< A finding says why.
  };
  End end = End::kUnknown;
  std::vector<Finding> findings;
  std::string page;

  /// What `cdplab run` exits with.
  [[nodiscard]] int exit_status(int program_status) const;
};

[[nodiscard]] WorkLimits work_limits(std::uint64_t scale);

[[nodiscard]] std::filesystem::path ptx_path(const std::filesystem::path& folder,
                                             std::size_t module);

[[nodiscard]] std::string read_ptx(const std::filesystem::path& folder, std::size_t module);

void save(const std::filesystem::path& folder, const Manifest& manifest);
void save(const std::filesystem::path& folder, const Settings& settings);
void save(const std::filesystem::path& folder, const Outcome& outcome);

/// Each throws if its file is missing or damaged.
[[nodiscard]] Manifest load_manifest(const std::filesystem::path& folder);
[[nodiscard]] Settings load_settings(const std::filesystem::path& folder);
[[nodiscard]] Outcome load_outcome(const std::filesystem::path& folder);

}  // namespace cdplab::cudart
