#include "lms/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstring>
#include <fstream>

#include "base/errors.hpp"
#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

namespace fs = std::filesystem;
using ArchiveHandle = std::unique_ptr<archive, int (*)(archive*)>;

constexpr std::size_t kReadBlock = std::size_t{64} << 10;
constexpr std::size_t kTailBytes = std::size_t{65} << 10;  // A zip's comment has 64 KiB at most.
constexpr const char* kCutOff = "its end is missing";
constexpr time_t kZipTime = 946728000;  // Noon on 1 January 2000.

// libarchive converts names to and from the locale's encoding.
class Utf8Names {
 public:
  Utf8Names() {
    static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(kUtf8);
  }
  ~Utf8Names() { uselocale(previous_); }
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;

 private:
  locale_t previous_;
};

std::string archive_error(archive* handle) {
  const char* text = archive_error_string(handle);
  return text == nullptr ? "it is damaged" : tidy(text);
}

// Zip names that are not UTF-8 are in code page 437.
std::string name_as_utf8(const std::string& name) {
  return decode(name, {}).has_value() ? name : decode(name, {.name = "IBM437"}).value_or("");
}

std::string entry_path(archive_entry* header) {
  const char* stored = archive_entry_pathname(header);
  std::string path = name_as_utf8(stored == nullptr ? "(unreadable name)" : stored);
  std::ranges::replace(path, '\\', '/');
  Words parts = split(path, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  return (path.starts_with('/') && !parts.empty() ? "/" : "") + join(parts, "/");
}

Entry::Type entry_type(archive_entry* header) {
  if (archive_entry_hardlink(header) != nullptr) return Entry::Type::kOther;
  if (archive_entry_filetype(header) == AE_IFDIR) return Entry::Type::kFolder;
  return archive_entry_filetype(header) == AE_IFREG ? Entry::Type::kFile : Entry::Type::kOther;
}

std::string read_entry(archive* reader, std::size_t most) {
  std::string content;
  std::array<char, kReadBlock> block;
  while (content.size() < most) {
    const la_ssize_t got =
        archive_read_data(reader, block.data(), std::min(block.size(), most - content.size()));
    if (got < 0) throw InputError(archive_error(reader));
    if (got == 0) break;
    content.append(block.data(), std::size_t(got));
  }
  return content;
}

// A zip that was cut off may end soon after a zip inside it, whose index libarchive would then use.
// Only the zip's own index ends at the offset where its closing record starts.
bool has_own_index(std::string_view tail, std::uint64_t size) {
  constexpr std::size_t kClosingBytes = 22;
  constexpr std::size_t kZip64LocatorBytes = 20;
  constexpr std::size_t kZip64ClosingBytes = 56;
  const std::size_t at = tail.rfind("PK\5\6", tail.size() - kClosingBytes);
  if (tail.size() < kClosingBytes || at == tail.npos) return false;
  const auto number = [&](std::size_t offset, std::size_t bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, tail.data() + offset, bytes);
    return value;
  };
  const std::uint64_t start = size - tail.size() + at;
  if (at >= kZip64LocatorBytes && tail.substr(at - kZip64LocatorBytes).starts_with("PK\6\7")) {
    return number(at - 12, 8) + kZip64ClosingBytes + kZip64LocatorBytes == start;
  }
  return number(at + 12, 4) + number(at + 16, 4) == start;
}

// The formats are named one by one, because some of the others start outside programs. A zip
// must have its index, so that a cut-off download is an error and not a smaller class.
ArchiveHandle new_reader() {
  ArchiveHandle reader(archive_read_new(), archive_read_free);
  for (auto* support : {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
                        archive_read_support_format_7zip, archive_read_support_format_rar,
                        archive_read_support_format_rar5, archive_read_support_filter_gzip,
                        archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
    support(reader.get());
  }
  return reader;
}

// @param tail The last kTailBytes of the archive's @p size.
void walk_archive(const std::function<int(archive*)>& open, std::string_view tail,
                  std::uint64_t size, const Visitor& visit) {
  const Utf8Names utf8;
  const ArchiveHandle handle = new_reader();
  archive* reader = handle.get();
  if (open(reader) != ARCHIVE_OK) throw InputError(archive_error(reader));
  const auto is_a = [&](int format) {
    return (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == format;
  };
  const bool may_be_whole_zip = has_own_index(tail, size);
  archive_entry* header = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader, &header)) != ARCHIVE_EOF;) {
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw InputError(archive_error(reader));
    if (is_a(ARCHIVE_FORMAT_ZIP) && !may_be_whole_zip) throw InputError(kCutOff);
    const Entry entry{
        .path = entry_path(header),
        .type = entry_type(header),
        .size = std::uint64_t(archive_entry_size(header)),
        .changed = archive_entry_mtime(header),
        .costly_to_skip = !is_a(ARCHIVE_FORMAT_ZIP),
        .read = [reader](std::size_t most) { return read_entry(reader, most); },
    };
    if (!entry.path.empty()) visit(entry);
  }
  // A tar ends with empty blocks, which libarchive does not insist on.
  if (is_a(ARCHIVE_FORMAT_TAR) &&
      archive_filter_bytes(reader, 0) == archive_read_header_position(reader)) {
    throw InputError(kCutOff);
  }
}

std::string read_part(const fs::path& path, std::uint64_t start, std::size_t bytes) {
  std::string content(bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.seekg(std::streamoff(start)).read(content.data(), std::streamsize(bytes))) {
    throw InputError("it cannot be read");
  }
  return content;
}

Entry entry_on_disk(const fs::path& path, const std::string& prefix) {
  std::error_code error;
  const fs::file_status status =
      prefix.empty() ? fs::status(path, error) : fs::symlink_status(path, error);
  Entry entry{.path = prefix + name_as_utf8(path.filename()), .type = Entry::Type::kOther};
  if (fs::is_directory(status)) entry.type = Entry::Type::kFolder;
  if (fs::is_regular_file(status)) {
    entry.type = Entry::Type::kFile;
    entry.size = fs::file_size(path, error);
    entry.read = [path, size = entry.size](std::size_t most) {
      return read_part(path, 0, std::min<std::size_t>(most, size));
    };
  }
  return entry;
}

void walk_folder(const fs::path& folder, const std::string& prefix, const Visitor& visit) {
  std::error_code error;
  std::vector<fs::path> paths(fs::directory_iterator(folder, error), {});
  if (error && prefix.empty()) throw InputError(error.message());
  if (error) visit({.path = prefix + "(unreadable folder)", .type = Entry::Type::kOther});
  std::ranges::sort(paths);
  for (const fs::path& path : paths) {
    const Entry entry = entry_on_disk(path, prefix);
    visit(entry);
    if (entry.type == Entry::Type::kFolder && !is_litter(entry.path)) {
      walk_folder(path, entry.path + '/', visit);
    }
  }
}

la_ssize_t append_to_string(archive* /*zip*/, void* text, const void* bytes, std::size_t count) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  return la_ssize_t(count);
}

}  // namespace

void walk(const fs::path& path, const Visitor& visit) {
  if (!fs::exists(path)) throw InputError(fmt::format("{} does not exist", path.string()));
  try {
    if (fs::is_directory(path)) return walk_folder(path, "", visit);
    const std::uint64_t size = fs::is_regular_file(path) ? fs::file_size(path) : 0;
    const std::size_t tail = std::min<std::uint64_t>(size, kTailBytes);
    walk_archive(
        [&](archive* reader) {
          return archive_read_open_filename(reader, path.c_str(), kReadBlock);
        },
        read_part(path, size - tail, tail), size, visit);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a readable folder or a complete archive: {}",
                                 path.string(), error.what()));
  }
}

void walk_bytes(std::string_view bytes, const Visitor& visit) {
  walk_archive(
      [&](archive* reader) { return archive_read_open_memory(reader, bytes.data(), bytes.size()); },
      bytes.substr(bytes.size() - std::min(bytes.size(), kTailBytes)), bytes.size(), visit);
}

std::string_view archive_stem(std::string_view name) {
  const std::string lower = ascii_lower(name);
  for (const std::string_view extension :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z", ".rar"}) {
    if (lower.ends_with(extension)) return name.substr(0, name.size() - extension.size());
  }
  return name;
}

bool is_archive_name(std::string_view name) { return archive_stem(name).size() != name.size(); }

bool is_litter(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](const std::string& part) {
    return part.starts_with("._") ||
           is_one_of(part, {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"});
  });
}

Words own_zip_paths(std::string_view bytes) try {
  Words paths;
  walk_bytes(bytes, [&](const Entry& entry) {
    if (entry.changed != kZipTime) throw InputError("it is not ours");
    paths.push_back(entry.path);
  });
  return paths;
} catch (const InputError&) {
  return {};
}

ZipWriter::ZipWriter(bool compress) : zip_(archive_write_new(), archive_write_free) {
  const Utf8Names utf8;
  archive_write_set_format_zip(zip_.get());
  if (!compress) archive_write_zip_set_compression_store(zip_.get());
  archive_write_set_bytes_in_last_block(zip_.get(), 1);
  archive_write_open(zip_.get(), &bytes_, nullptr, append_to_string, nullptr);
}

void ZipWriter::add(const std::string& path, std::string_view content, bool executable) {
  const Utf8Names utf8;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                        archive_entry_free);
  archive_entry_set_pathname(header.get(), path.c_str());
  archive_entry_set_mode(header.get(), AE_IFREG | (executable ? 0755 : 0644));
  archive_entry_set_size(header.get(), la_int64_t(content.size()));
  archive_entry_set_mtime(header.get(), kZipTime, 0);
  if (archive_write_header(zip_.get(), header.get()) < ARCHIVE_WARN ||
      archive_write_data(zip_.get(), content.data(), content.size()) < 0) {
    throw CannotJudge(fmt::format("cannot zip {}: {}", path, archive_error(zip_.get())));
  }
}

std::string ZipWriter::finish() {
  if (archive_write_close(zip_.get()) != ARCHIVE_OK) {
    throw CannotJudge("cannot finish a zip: " + archive_error(zip_.get()));
  }
  return std::move(bytes_);
}

}  // namespace cdplab::lms
