/// @file
/// The guard on all that a command writes among the user's files. It replaces or deletes only what
/// cdplab itself wrote, and never one of the command's inputs.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab {

/// The files and folders that a command was given to read.
using InputPaths = std::vector<std::filesystem::path>;

/// Tells from a file's content whether cdplab wrote it, for the same purpose as now.
using Recogniser = std::function<bool(std::string_view content)>;

/// An empty file, a device and a pipe hold nothing that could be lost.
/// @param is_ours Empty if only a new file will do.
/// @throws InputError if writing @p file would destroy something.
void require_writable(const std::filesystem::path& file, const Recogniser& is_ours = {},
                      const InputPaths& inputs = {});

/// A file that stands alone, and is known again by its content.
class OutputFile {
 public:
  /// @throws InputError at once, so that a slip shows before any long work.
  OutputFile(std::filesystem::path path, Recogniser is_ours, InputPaths inputs = {});

  /// Looks again first, since a program that ran meanwhile may have written there.
  void write(std::string_view content) const;
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Recogniser is_ours_;
  InputPaths inputs_;
};

/// Writes `STEM1EXTENSION`, or the first such name with a higher number that is free or has this
/// very content.
/// @return The name that it took.
std::filesystem::path write_numbered(const std::filesystem::path& stem, std::string_view extension,
                                     std::string_view content);

/// A folder that cdplab shares with the user. A list in it, in the form of `sha256sum`, tells
/// cdplab's files from the user's, and from those that the user has edited.
class OutputFolder {
 public:
  /// All other paths are relative to @p folder, as @p list is.
  OutputFolder(std::filesystem::path folder, const std::filesystem::path& list,
               const InputPaths& inputs = {});

  [[nodiscard]] bool lists(const std::filesystem::path& file) const {
    return hashes_.contains(file);
  }
  /// Counts the file as cdplab's, as it is now. For one that is known by other means than the list.
  void adopt(const std::filesystem::path& file);

  /// Claim every file before writing the first, so that a refusal changes nothing.
  /// @throws InputError if something would be lost.
  void claim(const std::filesystem::path& file);

  /// A run that is killed at any point leaves a list that covers the file.
  void write(const std::filesystem::path& file, std::string_view content);

  /// Deletes the unedited files of earlier runs that this one has not claimed.
  /// @param is_outdated Whether the file would have been claimed if it were still wanted.
  void remove_unclaimed(const std::function<bool(const std::filesystem::path&)>& is_outdated);

 private:
  [[nodiscard]] bool is_as_written(const std::filesystem::path& file,
                                   std::string_view content) const;
  void add_to_list(const std::filesystem::path& file, std::string_view content);

  std::filesystem::path folder_;
  std::filesystem::path list_;
  InputPaths inputs_;
  std::map<std::filesystem::path, std::set<std::string>> hashes_;
  std::set<std::filesystem::path> claimed_;
  std::map<std::filesystem::path, std::string> written_;  ///< With their hashes.
};

/// Whether @p path is @p folder or lies in it, with links resolved. Neither need exist.
[[nodiscard]] bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

/// False if either does not exist.
[[nodiscard]] bool is_same_file(const std::filesystem::path& left,
                                const std::filesystem::path& right);

}  // namespace cdplab
