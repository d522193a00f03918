#include "compile/cache.hpp"

#include <map>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/parts.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

/// A key's first digit picks its shelf, so that making room looks at few files.
constexpr std::uint64_t kShelves = 16;

/// Keeps the newest files that fit. Another run may be removing them too.
void trim_folder(const fs::path& folder, std::uint64_t most_bytes) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_regular_file(gone)) newest_first.emplace(entry.last_write_time(gone), entry);
  }
  std::uint64_t total = 0;
  for (const auto& [time, file] : newest_first) {
    const std::uintmax_t size = fs::file_size(file, gone);
    if (!gone) total += size;
    if (total > most_bytes) fs::remove(file, gone);
  }
}

}  // namespace

std::optional<Build> BuildCache::find(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  try {
    const std::vector<std::string> parts = split_parts(read_file(file_of(key)));
    if (parts.size() != 4 || parts[3] != sha256_of_parts({key, parts[0], parts[1], parts[2]}))
      return {};
    std::error_code read_only;
    fs::last_write_time(file_of(key), fs::file_time_type::clock::now(), read_only);
    return Build{.ptx = parts[0], .log = parts[1], .host = parts[2]};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void BuildCache::keep(const std::string& key, const Build& build) const {
  if (folder_.empty()) return;
  const std::string entry = join_parts(
      {build.ptx, build.log, build.host, sha256_of_parts({key, build.ptx, build.log, build.host})});
  if (entry.size() > most_bytes_ / kShelves) return;
  try {
    fs::create_directories(folder_);
    fs::permissions(folder_, fs::perms::owner_all);  // It holds students' code, and solutions.
    write_file(file_of(key), entry);
    trim_folder(file_of(key).parent_path(), most_bytes_ / kShelves);
  } catch (const std::runtime_error&) {  // It only costs time.
  }
}

fs::path BuildCache::file_of(const std::string& key) const {
  return folder_ / key.substr(0, 1) / key;
}

}  // namespace cdplab::compile
