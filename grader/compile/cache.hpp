/// @file
/// Builds on disk, up to a fixed size. Any number of runs, on any machines, may share it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "compile/limits.hpp"
#include "compile/unit.hpp"

namespace cdplab::compile {

/// Within the user's cache folder.
inline constexpr const char* kCacheFolder = "ptx";

/// It needs no lock: an entry appears whole, proves its own key, and may vanish at any time.
class BuildCache {
 public:
  /// @param folder Empty for a cache that keeps nothing.
  explicit BuildCache(std::filesystem::path folder, std::uint64_t most_bytes = kCacheBytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  /// Nothing if it is absent or damaged.
  /// @param key A hash, in hexadecimal.
  [[nodiscard]] std::optional<Build> find(const std::string& key) const;

  /// Makes room by dropping what was used least recently. A full or read-only disk is no error.
  void keep(const std::string& key, const Build& build) const;

 private:
  [[nodiscard]] std::filesystem::path file_of(const std::string& key) const;

  std::filesystem::path folder_;
  std::uint64_t most_bytes_;
};

}  // namespace cdplab::compile
