/// @file
/// Whole-file reading and writing, and folders.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab {

inline constexpr std::size_t kDefaultFileLimit = std::size_t{256} << 20;

/// @throws InputError if it is not a readable, regular file of at most @p max_bytes.
[[nodiscard]] std::string read_file(const std::filesystem::path& path,
                                    std::size_t max_bytes = kDefaultFileLimit);

/// Such as `/dev/stdout` or a pipe, which a rename would replace with a plain file.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

/// Creates missing folders, and replaces the file in one step, so that nobody sees half of it.
/// Among the user's files, write through base/output.hpp instead.
/// @throws CannotJudge if it cannot be written; an older file then stays as it was.
void write_file(const std::filesystem::path& path, std::string_view content);

/// None if the folder cannot be opened.
[[nodiscard]] std::vector<std::filesystem::path> sorted_entries(
    const std::filesystem::path& folder);

/// A private folder that is removed with its content.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace cdplab
