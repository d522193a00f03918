/// @file
/// Collects one student's files, opening the archives among them, within fixed limits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lms/archive.hpp"

namespace cdplab::lms {

inline constexpr std::size_t kSourceBytes = std::size_t{1} << 20;
inline constexpr std::size_t kArchiveBytes = std::size_t{64} << 20;
inline constexpr int kArchiveDepth = 3;

/// When and how a file reached the platform.
struct Arrival {
  std::string entry;         ///< The download's own name for the file or its folder.
  std::string time;          ///< `2026-03-02 16:05:09`, where the platform gives one.
  std::uint64_t upload = 0;  ///< Canvas's file id, which rises with time.
  bool late = false;
};

struct HandedFile {
  std::string path;     ///< Archives and notebooks count as folders: `lab.zip/src/dfs.cu`.
  std::string text;     ///< Only if it may be source. Cut off one byte past kSourceBytes.
  std::string problem;  ///< Why it was not read.
  Arrival arrival;
};

class Intake {
 public:
  /// @param path The entry's place in the submission.
  /// @throws CannotJudge if no process can be started to open an archive.
  void add(const Entry& entry, const std::string& path, const Arrival& arrival = {});

  /// Past a limit on the whole submission, this is one file whose problem names the limit.
  [[nodiscard]] std::vector<HandedFile> take() { return std::move(files_); }

 private:
  void collect(const Entry& entry, const std::string& path, int depth);
  void open_archive(const Entry& entry, const std::string& path, int depth);
  void open_notebook(const Entry& entry, const std::string& path);
  void unpack(std::string_view bytes, const std::string& path, int depth);
  void unpack_in_worker(std::string_view bytes, const std::string& path);
  void keep(HandedFile file);
  void spend(std::uint64_t bytes);

  std::vector<HandedFile> files_;
  std::size_t text_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  int archives_ = 0;
  bool refused_ = false;
};

}  // namespace cdplab::lms
