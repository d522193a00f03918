/// @file
/// Reads folders and archives alike, and writes zip files. Nothing is ever unpacked to disk, so a
/// name in an archive is only text.
#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace cdplab::lms {

struct Entry {
  enum class Type { kFile, kFolder, kOther };

  std::string path;  ///< UTF-8, with `/` between its parts. It may hold `..`.
  Type type = Type::kFile;
  std::uint64_t size = 0;       ///< As declared.
  std::time_t changed = 0;      ///< Only in an archive.
  bool costly_to_skip = false;  ///< Passing over it takes as long as unpacking it.
  /// Gives at most that many bytes, once. @throws InputError if they cannot be read.
  std::function<std::string(std::size_t)> read;
};

using Visitor = std::function<void(const Entry&)>;

/// Visits a folder or an archive file. Only links directly in the folder are followed.
/// @throws InputError if it is neither, or is damaged.
void walk(const std::filesystem::path& path, const Visitor& visit);

/// @throws InputError if the bytes are no archive, or a damaged one.
void walk_bytes(std::string_view bytes, const Visitor& visit);

/// The name without its archive extension; unchanged if it has none.
[[nodiscard]] std::string_view archive_stem(std::string_view name);
[[nodiscard]] bool is_archive_name(std::string_view name);

/// What systems and git leave behind: `__MACOSX`, `._x`, `.DS_Store`, `.git`.
[[nodiscard]] bool is_litter(std::string_view path);

/// The files in a zip that ZipWriter wrote. None for any other bytes, or if one was added or
/// changed.
[[nodiscard]] std::vector<std::string> own_zip_paths(std::string_view bytes);

/// Builds a zip in memory. The same files give the same bytes.
class ZipWriter {
 public:
  explicit ZipWriter(bool compress = true);
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  void add(const std::string& path, std::string_view content, bool executable = false);
  [[nodiscard]] std::string finish();

 private:
  std::string bytes_;
  std::unique_ptr<archive, int (*)(archive*)> zip_;
};

}  // namespace cdplab::lms
