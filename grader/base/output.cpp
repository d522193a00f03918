#include "base/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"

namespace cdplab {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHashDigits = 64;

fs::path resolved(const fs::path& path) {
  std::error_code unreadable;
  return weakly_canonical(absolute(path, unreadable) / "", unreadable) / "";
}

bool is_input(const fs::path& file, const InputPaths& inputs) {
  return std::ranges::any_of(inputs, [&](const fs::path& input) {
    return is_same_file(file, input) || lies_in(file, input);
  });
}

bool is_recognised(const fs::path& file, const Recogniser& is_ours) {
  return is_ours && is_regular_file(file) && file_size(file) <= kDefaultFileLimit &&
         is_ours(read_file(file));
}

// A rename would replace the link itself.
void write_through_links(const fs::path& file, std::string_view content) {
  write_file(!is_stream(file) && is_symlink(file) ? canonical(file) : file, content);
}

// The folder's own parents are no inputs of its files: `--out` may lie among the submissions.
InputPaths inputs_below(const fs::path& folder, InputPaths inputs) {
  std::erase_if(inputs, [&](const fs::path& input) { return lies_in(folder, input); });
  return inputs;
}

}  // namespace

bool is_same_file(const fs::path& left, const fs::path& right) {
  std::error_code absent;
  return equivalent(left, right, absent);
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const std::string outer = folder.empty() ? "" : resolved(folder).string();
  return !outer.empty() && resolved(path).string().starts_with(outer);
}

void require_writable(const fs::path& file, const Recogniser& is_ours, const InputPaths& inputs) {
  const auto refuse = [&](const char* reason) {
    throw InputError(fmt::format("{} {}", file.string(), reason));
  };
  if (is_stream(file)) return;
  if (is_input(file, inputs)) {
    refuse("is given to this command for another purpose too. Write to another place");
  }
  std::error_code absent;
  if (!exists(symlink_status(file, absent))) return;
  if (is_directory(file)) refuse("is a folder, and a file is to be written there");
  if ((is_regular_file(file) && is_empty(file)) || is_recognised(file, is_ours)) return;
  refuse(
      "is in the way: cdplab did not write it for this purpose, or it was edited since. Move it "
      "away, or write to another place");
}

OutputFile::OutputFile(fs::path path, Recogniser is_ours, InputPaths inputs)
    : path_(std::move(path)), is_ours_(std::move(is_ours)), inputs_(std::move(inputs)) {
  require_writable(path_, is_ours_, inputs_);
}

void OutputFile::write(std::string_view content) const {
  require_writable(path_, is_ours_, inputs_);
  write_through_links(path_, content);
}

fs::path write_numbered(const fs::path& stem, std::string_view extension,
                        std::string_view content) {
  for (int number = 1;; ++number) {
    fs::path file = fmt::format("{}{}{}", stem.string(), number, extension);
    if (is_recognised(file, [&](std::string_view held) { return held == content; })) return file;
    if (exists(symlink_status(file))) continue;
    write_file(file, content);
    return file;
  }
}

OutputFolder::OutputFolder(fs::path folder, const fs::path& list, const InputPaths& inputs)
    : folder_(std::move(folder)), list_(folder_ / list), inputs_(inputs_below(folder_, inputs)) {
  std::ifstream lines(list_);
  for (std::string line; std::getline(lines, line);) {
    if (line.size() <= kHashDigits + 2) continue;
    const fs::path file = fs::path(line.substr(kHashDigits + 2)).lexically_normal();
    if (file.is_relative() && *file.begin() != "..") {
      hashes_[file].insert(line.substr(0, kHashDigits));
    }
  }
}

void OutputFolder::adopt(const fs::path& file) {
  if (is_regular_file(folder_ / file)) add_to_list(file, read_file(folder_ / file));
}

void OutputFolder::claim(const fs::path& file) {
  if (claimed_.contains(file)) return;
  require_writable(
      folder_ / file, [&](std::string_view held) { return is_as_written(file, held); }, inputs_);
  claimed_.insert(file);
}

void OutputFolder::write(const fs::path& file, std::string_view content) {
  claim(file);
  add_to_list(file, content);
  write_through_links(folder_ / file, content);
}

void OutputFolder::remove_unclaimed(const std::function<bool(const fs::path&)>& is_outdated) {
  std::string list;
  for (const auto& listed : hashes_) {
    const fs::path& file = listed.first;
    const auto is_ours = [&](std::string_view held) { return is_as_written(file, held); };
    if (!claimed_.contains(file) && is_outdated(file) && !is_input(folder_ / file, inputs_) &&
        is_recognised(folder_ / file, is_ours)) {
      // Removing a folder fails unless it is empty.
      std::error_code in_use;
      for (fs::path part = file; !part.empty() && !is_symlink(folder_ / part);
           part = part.parent_path()) {
        if (!fs::remove(folder_ / part, in_use)) break;
      }
    }
    if (!exists(folder_ / file)) continue;
    for (const std::string& hash : listed.second) {
      if (!written_.contains(file) || written_.at(file) == hash) {
        list += fmt::format("{}  {}\n", hash, file.string());
      }
    }
  }
  write_file(list_, list);
}

bool OutputFolder::is_as_written(const fs::path& file, std::string_view content) const {
  return hashes_.contains(file) && hashes_.at(file).contains(sha256(content));
}

void OutputFolder::add_to_list(const fs::path& file, std::string_view content) {
  const std::string& hash = written_[file] = sha256(content);
  if (!hashes_[file].insert(hash).second) return;
  std::error_code ignored;
  create_directories(list_.parent_path(), ignored);
  // The line break goes first, so that a line that a full disk cut off spoils no other.
  if (!(std::ofstream(list_, std::ios::app) << '\n' << hash << "  " << file.string()).flush()) {
    throw CannotJudge(
        fmt::format("cannot write {}: {}", list_.string(), std::generic_category().message(errno)));
  }
}

}  // namespace cdplab
