#include "authoring/handout_writer.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "authoring/handout_files.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/output.hpp"
#include "report/json.hpp"

namespace cdplab::authoring {
namespace {

constexpr int kHandoutFormat = 1;

std::string with_line_feeds(const std::filesystem::path& path, std::string text) {
  if (is_text_file(path)) std::erase(text, '\r');
  return text;
}

}  // namespace

HandoutRecord read_handout_record(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / kHandoutRecordName;
  if (!exists(file)) throw InputError(folder.string() + " is not a handout; leave out --update");
  try {
    const report::Json json = report::Json::parse(read_file(file));
    if (json.at("format").get<int>() > kHandoutFormat) {
      throw InputError(folder.string() + " was written by a newer cdplab; update this one");
    }
    HandoutRecord record{json.at("all_labs"), json.at("labs"), json.at("files")};
    if (json.contains("private_course"))
      record.has_private_course = json["private_course"].get<bool>();
    return record;
  } catch (const report::Json::exception&) {
    throw InputError(file.string() + " is damaged; restore it");
  }
}

void HandoutWriter::give(const std::filesystem::path& path, const std::string& text) {
  if (!exists(folder_ / path)) write(path, with_line_feeds(path, text));
}

void HandoutWriter::put(const std::filesystem::path& path, const std::string& content,
                        bool is_needed) {
  const std::string text = with_line_feeds(path, content);
  hashes_[path] = sha256(text);
  const std::string present = hash_of_file(path);
  if (present == hashes_[path]) return;
  if (!present.empty() && present != before_.hashes[path]) {
    if (!is_needed) {
      fmt::print("Left as it is, since it was edited: {}\n", path.string());
      hashes_[path] = before_.hashes[path];
      return;
    }
    const std::filesystem::path backup = write_numbered(
        folder_ / ".cdplab" / "backups" / (path.string() + '.'), ".bak", read_file(folder_ / path));
    fmt::print("Replaced {}; the edited one is in {}\n", path.string(), backup.string());
  }
  write(path, text);
}

int HandoutWriter::finish(bool has_all_labs, const std::vector<std::string>& labs,
                          bool has_private_course) {
  for (const auto& [name, hash] : before_.hashes) {
    const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
    const bool is_inside = !path.empty() && path.is_relative() && *path.begin() != "..";
    if (hashes_.contains(name) || !is_inside || hash.empty() || hash_of_file(path) != hash)
      continue;
    changed_ += int(remove(folder_ / path));
  }
  write_file(folder_ / kHandoutRecordName, report::dump({{"format", kHandoutFormat},
                                                         {"all_labs", has_all_labs},
                                                         {"labs", labs},
                                                         {"private_course", has_private_course},
                                                         {"files", hashes_}}));
  using std::filesystem::perms;
  permissions(folder_ / "cdplab", perms::owner_exec | perms::group_exec | perms::others_exec,
              std::filesystem::perm_options::add);
  return changed_;
}

std::string HandoutWriter::hash_of_file(const std::filesystem::path& path) const {
  if (!exists(folder_ / path)) return "";
  return sha256(with_line_feeds(path, read_file(folder_ / path)));
}

void HandoutWriter::write(const std::filesystem::path& path, const std::string& text) {
  write_file(folder_ / path, text);
  ++changed_;
}

}  // namespace cdplab::authoring
