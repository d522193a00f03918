#include "lms/intake.hpp"

#include <fmt/core.h>

#include <sstream>
#include <stdexcept>

#include "base/errors.hpp"
#include "base/worker.hpp"
#include "lms/notebook.hpp"
#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

constexpr std::size_t kMostFiles = 20'000;
constexpr int kMostArchives = 50;
constexpr std::size_t kMostPathBytes = 1024;
constexpr std::size_t kMostTextBytes = std::size_t{64} << 20;
constexpr std::uint64_t kMostUnpackedBytes = std::uint64_t{512} << 20;
constexpr ProcessLimits kUnpackLimits{.cpu_seconds = 20, .memory_bytes = std::uint64_t{280} << 20};

// Ends the whole submission, where an InputError ends one file or archive.
class PastLimit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool may_be_source(const std::string& path) {
  const std::string extension = ascii_lower(std::filesystem::path(path).extension().string());
  return is_one_of(extension, {".cu", ".cuh", ".cuda", ".txt", ".cpp", ".cc", ".c", ".h", ".hpp",
                               ".skeleton", ""});
}

std::string path_problem(const Entry& entry) {
  if (entry.path.size() > kMostPathBytes) return "its name is too long";
  if (entry.path.starts_with('/') || holds(split(entry.path, '/'), "..")) {
    return "its path leaves the archive";
  }
  if (entry.type == Entry::Type::kOther) return "it is a link or a special file";
  return "";
}

}  // namespace

void Intake::add(const Entry& entry, const std::string& path, const Arrival& arrival) {
  if (refused_) return;
  std::size_t first = files_.size();
  try {
    collect(entry, path, 0);
  } catch (const PastLimit& limit) {
    refused_ = true;
    first = 0;
    files_ = {{.path = "(all files)", .problem = limit.what()}};
  }
  for (; first < files_.size(); ++first) files_[first].arrival = arrival;
}

void Intake::collect(const Entry& entry, const std::string& path, int depth) {
  if (depth > 0 && entry.costly_to_skip) spend(entry.size);
  if (entry.type == Entry::Type::kFolder || is_litter(entry.path)) return;
  HandedFile file{.path = path.substr(0, kMostPathBytes), .problem = path_problem(entry)};
  const std::size_t before = files_.size();
  try {
    if (file.problem.empty() && is_archive_name(path)) return open_archive(entry, path, depth);
    if (file.problem.empty() && is_notebook_name(path)) return open_notebook(entry, file.path);
    if (file.problem.empty() && may_be_source(path)) file.text = entry.read(kSourceBytes + 1);
  } catch (const InputError& error) {
    files_.resize(before);  // Half an archive might hold only an older answer.
    file.problem = error.what();
  }
  keep(std::move(file));
}

void Intake::open_archive(const Entry& entry, const std::string& path, int depth) {
  if (depth == kArchiveDepth) {
    throw InputError(fmt::format("archives are nested more than {} deep", kArchiveDepth));
  }
  if (++archives_ > kMostArchives) {
    throw PastLimit(fmt::format("the submission holds more than {} archives", kMostArchives));
  }
  const std::string bytes = entry.size > kArchiveBytes ? "" : entry.read(kArchiveBytes + 1);
  if (std::max<std::uint64_t>(entry.size, bytes.size()) > kArchiveBytes) {
    throw InputError(fmt::format("the archive is larger than {} MiB", kArchiveBytes >> 20));
  }
  spend(bytes.size());
  const std::size_t before = files_.size();
  if (depth == 0) {
    unpack_in_worker(bytes, path);
  } else {
    unpack(bytes, path, depth);
  }
  if (files_.size() == before) throw InputError("the archive is empty");
}

void Intake::open_notebook(const Entry& entry, const std::string& path) {
  const std::string bytes = entry.read(kNotebookBytes + 1);
  if (bytes.size() > kNotebookBytes) {
    throw InputError(fmt::format("the notebook is larger than {} MiB", kNotebookBytes >> 20));
  }
  spend(bytes.size());
  for (const NotebookCell& cell : answers_in_notebook(bytes)) {
    keep({.path = fmt::format("{}/cell {}/{:.255}", path, cell.number, cell.file_name),
          .text = cell.source.substr(0, kSourceBytes + 1)});
  }
}

void Intake::unpack(std::string_view bytes, const std::string& path, int depth) {
  try {
    walk_bytes(bytes,
               [&](const Entry& inner) { collect(inner, path + '/' + inner.path, depth + 1); });
  } catch (const InputError& error) {
    throw InputError(fmt::format("the archive cannot be opened: {}", error.what()));
  }
}

// A student's archive may be made to crash or stall its reader. The worker sends three messages a
// file, then an empty path, the outcome, and its reason or what has been used of the limits.
void Intake::unpack_in_worker(std::string_view bytes, const std::string& path) {
  Worker worker([&](Channel& channel) {
    const auto send = [&](std::string_view a, std::string_view b, std::string_view c) {
      for (const std::string_view message : {a, b, c}) channel.send(message);
    };
    limit_from_now(kUnpackLimits);
    files_.clear();
    try {
      unpack(bytes, path, 0);
      for (const HandedFile& file : files_) send(file.path, file.text, file.problem);
      send("", "done", fmt::format("{} {}", archives_, unpacked_bytes_));
    } catch (const InputError& error) {
      send("", "damaged", error.what());
    } catch (const PastLimit& limit) {
      send("", "limit", limit.what());
    }
  });
  const auto next = [&] {
    std::optional<std::string> message = worker.receive();
    if (!message) throw PastLimit(fmt::format("{} takes too much time or memory to open", path));
    return std::move(*message);
  };
  while (true) {
    HandedFile file{.path = next(), .text = next(), .problem = next()};
    if (!file.path.empty()) {
      keep(std::move(file));
      continue;
    }
    if (file.text == "damaged") throw InputError(file.problem);
    if (file.text == "limit") throw PastLimit(file.problem);
    std::istringstream(file.problem) >> archives_ >> unpacked_bytes_;
    return;
  }
}

void Intake::keep(HandedFile file) {
  text_bytes_ += file.text.size();
  files_.push_back(std::move(file));
  if (files_.size() > kMostFiles) {
    throw PastLimit(fmt::format("the submission holds more than {} files", kMostFiles));
  }
  if (text_bytes_ > kMostTextBytes) {
    throw PastLimit(fmt::format("the submission holds over {} MiB of text", kMostTextBytes >> 20));
  }
}

void Intake::spend(std::uint64_t bytes) {
  unpacked_bytes_ += std::min(bytes, kMostUnpackedBytes + 1);
  if (unpacked_bytes_ > kMostUnpackedBytes) {
    throw PastLimit(fmt::format("the submission unpacks to over {} MiB", kMostUnpackedBytes >> 20));
  }
}

}  // namespace cdplab::lms
