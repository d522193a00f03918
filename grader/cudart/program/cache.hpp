/// @file
/// Keeps built programs. A cache that is damaged or cannot be written only costs time.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "compile/toolkit.hpp"
#include "cudart/program/request.hpp"
#include "cudart/protocol.hpp"

namespace cdplab::cudart {

/// The entry for one set of sources and flags. It has a build for each state of their headers.
class ProgramCache {
 public:
  ProgramCache(const BuildRequest& request, const std::vector<UserFile>& sources,
               const compile::Toolkit& toolkit);

  /// The folder of a build whose headers are as they are now.
  [[nodiscard]] std::optional<std::filesystem::path> find() const;

  /// Copies a build from its workshop, unless a file has changed since it was @p started.
  void keep(const std::filesystem::path& workshop, const Manifest& manifest,
            std::filesystem::file_time_type started) const;

 private:
  std::filesystem::path entry_;  ///< Empty for no cache.
  std::filesystem::path runtime_;
};

}  // namespace cdplab::cudart
