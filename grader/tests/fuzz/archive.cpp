// The input is an archive, and then the name of a file in one: no path may lead out of its place.
#include "base/errors.hpp"
#include "lms/intake.hpp"
#include "lms/text.hpp"
#include "target.hpp"

namespace cdplab::lms {
namespace {

using fuzz::require;

void check_entry(const Entry& entry) {
  require(decode(entry.path, {}) == entry.path, "a path is UTF-8");
  require(!entry.path.ends_with('/') && entry.path.find("//") == std::string::npos &&
              !holds(entry.path, '\\') && !holds(split(entry.path, '/'), "."),
          "a path has one spelling");
  if (is_archive_name(entry.path)) return;  // It would take a process of its own.
  Intake intake;
  intake.add(entry, "student/" + entry.path);
  for (const HandedFile& file : intake.take()) {
    require(file.text.size() <= kSourceBytes + 1, "a source is cut off at the limit");
    const bool stays = !entry.path.starts_with('/') && !holds(split(entry.path, '/'), "..");
    require((stays && entry.type == Entry::Type::kFile) || !file.problem.empty(),
            "only a plain file inside the archive is read");
  }
}

void check_archive(std::string_view bytes) {
  try {
    walk_bytes(bytes, check_entry);
  } catch (const InputError& error) {
    require(error.what() == tidy(error.what()), "the reason is safe to show");
  }
}

void check_name(const std::string& name) {
  if (name.empty() || name.size() > 2000 || name.front() == '\0') return;
  ZipWriter zip(false);
  zip.add(name, "text");
  walk_bytes(zip.finish(), check_entry);
}

void try_archive(std::string_view input) {
  const std::string bytes(input);
  check_archive(bytes);
  check_name(bytes);
}

const fuzz::Target kArchiveTarget("archive", try_archive);

}  // namespace
}  // namespace cdplab::lms
