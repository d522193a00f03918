#include "base/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>
#include <system_error>

#include "base/errors.hpp"

namespace cdplab {

namespace fs = std::filesystem;

namespace {

std::error_code write_in_place(const fs::path& path, std::string_view content,
                               std::ios::openmode mode) {
  std::ofstream file(path, mode);
  file.write(content.data(), std::streamsize(content.size()));
  file.close();
  return file ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code write_and_rename(const fs::path& path, std::string_view content) {
  // Not the process id, which machines and containers that share a disk may have in common.
  std::random_device random;
  const fs::path draft = path.parent_path() / fmt::format(".part-{:x}-{:x}", random(), random());
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (!error) error = write_in_place(draft, content, std::ios::trunc);
  if (!error) fs::rename(draft, path, error);
  std::error_code ignored;
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code absent;
  return is_other(path, absent) || path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  if (size > max_bytes) {
    throw InputError(
        fmt::format("{} has {} bytes, and the limit is {}", path.string(), size, max_bytes));
  }
  std::string content(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(content.data(), std::streamsize(size))) {
    throw InputError(
        fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
  }
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  const std::error_code error = is_stream(path) ? write_in_place(path, content, std::ios::app)
                                                : write_and_rename(path, content);
  if (error) throw CannotJudge(fmt::format("cannot write {}: {}", path.string(), error.message()));
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
  std::error_code absent;
  std::vector<fs::path> entries(fs::directory_iterator(folder, absent), {});
  std::ranges::sort(entries);
  return entries;
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  // Absolute, since tools run in other folders.
  std::string pattern = fs::absolute(parent / "cdplab-XXXXXX").string();
  if (!error && mkdtemp(pattern.data()) == nullptr) error.assign(errno, std::generic_category());
  if (error) {
    throw CannotJudge(fmt::format("cannot make a temporary folder in {}: {}",
                                  parent.empty() ? "TMPDIR" : parent.string(), error.message()));
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cdplab
