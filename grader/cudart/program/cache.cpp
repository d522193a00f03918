#include "cudart/program/cache.hpp"

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/version.hpp"
#include "compile/source.hpp"
#include "cudart/program/link.hpp"

namespace cdplab::cudart {
namespace {

// Raise it when the compilers' flags, the glue or the manifest change.
constexpr const char* kBuildFormat = "2";
constexpr std::size_t kMostEntries = 200;

std::vector<std::filesystem::path> files_of_build(const Manifest& manifest) {
  std::vector<std::filesystem::path> files = {kProgramFile, kGlueFile};
  for (std::size_t module = 0; module < manifest.modules; ++module)
    files.push_back(ptx_path("", module));
  return files;
}

bool is_current(const std::filesystem::path& build, const std::filesystem::path& runtime_name) {
  try {
    const Manifest manifest = load_manifest(build);
    const auto is_there = [&](const auto& name) { return std::filesystem::exists(build / name); };
    const auto is_unchanged = [](const UserFile& file) {
      return compile::source_text(read_file(file.path)) == file.text;
    };
    return is_there(runtime_name) && std::ranges::all_of(files_of_build(manifest), is_there) &&
           std::ranges::all_of(manifest.files, is_unchanged);
  } catch (const std::exception&) {
    return false;
  }
}

void drop_least_used(const std::filesystem::path& cache) {
  std::multimap<std::filesystem::file_time_type, std::filesystem::path> entries;
  for (const auto& entry : std::filesystem::directory_iterator(cache)) {
    entries.emplace(entry.last_write_time(), entry.path());
  }
  for (; entries.size() > kMostEntries; entries.erase(entries.begin())) {
    std::filesystem::remove_all(entries.begin()->second);
  }
}

}  // namespace

ProgramCache::ProgramCache(const BuildRequest& request, const std::vector<UserFile>& sources,
                           const compile::Toolkit& toolkit)
    : runtime_(request.runtime_library) {
  if (request.cache.empty()) return;
  std::error_code ignored;
  std::vector<std::string> parts = {kBuildFormat,
                                    std::string(version()),
                                    toolkit.fingerprint(),
                                    std::filesystem::relative(runtime_, request.cache, ignored),
                                    std::filesystem::current_path(),
                                    sha256_of_parts(request.include_folders),
                                    sha256_of_parts(request.definitions)};
  for (const UserFile& source : sources) parts.insert(parts.end(), {source.name, source.text});
  entry_ = request.cache / "programs" / sha256_of_parts(parts);
}

std::optional<std::filesystem::path> ProgramCache::find() const {
  std::error_code ignored;
  for (const auto& build : std::filesystem::directory_iterator(entry_, ignored)) {
    if (!is_current(build, runtime_.filename())) continue;
    std::filesystem::last_write_time(entry_, std::filesystem::file_time_type::clock::now(),
                                     ignored);
    return std::filesystem::absolute(build);
  }
  return std::nullopt;
}

void ProgramCache::keep(const std::filesystem::path& workshop, const Manifest& manifest,
                        std::filesystem::file_time_type started) const {
  if (entry_.empty()) return;
  try {
    for (const UserFile& file : manifest.files) {
      if (std::filesystem::last_write_time(file.path) > started) return;
    }
    const std::filesystem::path build = entry_ / sha256(workshop.string());
    std::filesystem::create_directories(build);
    for (const std::filesystem::path& name : files_of_build(manifest)) {
      std::filesystem::copy(workshop / name, build / name);
    }
    // Relative, so that a cache inside one build folder can be copied to serve another.
    std::filesystem::create_symlink(std::filesystem::relative(runtime_, build),
                                    build / runtime_.filename());
    // Last, since only a build with a manifest is used.
    save(build, manifest);
    drop_least_used(entry_.parent_path());
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace cdplab::cudart
