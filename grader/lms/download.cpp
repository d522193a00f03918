#include "lms/download.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "lms/file_clues.hpp"
#include "lms/layout.hpp"
#include "lms/source_text.hpp"

namespace cdplab::lms {
namespace {

constexpr std::size_t kReceiptBytes = 4096;
constexpr std::size_t kWrappedClassBytes = std::size_t{512} << 20;

std::string listed_path(const Entry& entry) {
  return entry.type == Entry::Type::kFolder ? entry.path + '/' : entry.path;
}

void list_entry(Listing& listing, const Entry& entry) {
  std::string path = listed_path(entry);
  if (const std::size_t git = path.find("/.git/"); git != std::string::npos) path.resize(git + 6);
  if (listing.paths.empty() || listing.paths.back() != path) listing.paths.push_back(path);

  const std::string name = path.substr(path.rfind('/') + 1);
  if (entry.type != Entry::Type::kFile || !name.ends_with(".txt")) return;
  if (const auto read = read_blackboard_name(name); read && read->file.empty()) {
    try {
      listing.receipts[name] = entry.read(kReceiptBytes);
    } catch (const InputError&) {
      listing.receipts[name] = "";  // The file names still tell who it is.
    }
  }
}

// Canvas shows feedback under the name of a student's file, and text does not open as a PDF.
int fitness_for_feedback(const std::string& entry) {
  const std::string name = ascii_lower(entry);
  if (name.ends_with(".cu") || name.ends_with(".txt")) return 2;
  return name.ends_with(".zip") ? 1 : 0;
}

bool may_be_work(const Entry& stray, std::span<const LabSign> labs) try {
  const std::string extension = ascii_lower(std::filesystem::path(stray.path).extension().string());
  const bool is_list_or_note =
      stray.type == Entry::Type::kFile &&
      is_one_of(extension, {"", ".csv", ".tsv", ".xls", ".xlsx", ".toml", ".json", ".txt", ".md",
                            ".html", ".log", ".sh", ".py", ".yml"});
  return !is_list_or_note || (extension == ".txt" && names_a_lab(stray.path, labs)) ||
         !kernels_defined(stray.read(kSourceBytes)).empty();
} catch (const InputError&) {
  return true;
}

// Matches each submission once its last file has gone by, so that only the answers stay in memory.
class Collector {
 public:
  Collector(const Layout& layout, const Listing& listing, std::span<const LabSign> labs)
      : layout_(layout), labs_(labs) {
    for (const std::string& path : listing.paths) {
      const std::optional<Place> place = layout.place(path);
      if (!place) continue;
      Open& open = open_for(*place->owner);
      if (!path.ends_with('/') && !is_litter(path)) ++open.files_left;
    }
  }

  void take(const Entry& entry) {
    if (entry.type == Entry::Type::kFolder || is_litter(entry.path)) return;
    const std::optional<Place> place = layout_.place(entry.path);
    if (!place) {
      const bool index =
          layout_.platform() == Platform::kBrightspace && entry.path.ends_with("index.html");
      if (!index) strays_.push_back({tidy(entry.path), may_be_work(entry, labs_)});
      return;
    }
    Open& open = open_for(*place->owner);
    if (open.files_left-- == 0) throw InputError("it changed while it was being read");
    if (!place->path.empty()) open.intake.add(entry, place->path, place->owner->arrival);
    if (open.files_left == 0) open.submission.match = match_files(open.intake.take(), labs_);
  }

  Download finish() {
    Download download{.platform = layout_.platform(), .strays = std::move(strays_)};
    for (auto& [key, open] : open_) {
      if (open.files_left > 0)
        throw InputError("the submissions changed while they were being read");
      download.submissions.push_back(std::move(open.submission));
    }
    std::ranges::sort(download.strays, {}, &Stray::path);
    return download;
  }

 private:
  struct Open {
    Submission submission;
    Intake intake;
    std::size_t files_left = 0;
  };

  // Moodle numbers groups and participants apart, so there a number alone is not a sender.
  Open& open_for(const EntryName& owner) {
    const Sender& sender = owner.sender;
    const bool moodle = layout_.platform() == Platform::kMoodle;
    const auto [at, is_new] = open_.try_emplace({sender.id, moodle ? sender.name : sender.doubt});
    Submission& submission = at->second.submission;
    const auto rank = [](const Arrival& a) {
      return std::tuple(a.time, a.upload > 0, fitness_for_feedback(a.entry), a.upload, a.entry);
    };
    if (is_new || rank(owner.arrival) > rank(submission.latest)) {
      submission.sender = sender;
      submission.latest = owner.arrival;
    }
    submission.late = submission.late || owner.arrival.late;
    return at->second;
  }

  const Layout& layout_;
  std::span<const LabSign> labs_;
  std::map<std::pair<std::string, std::string>, Open> open_;
  std::vector<Stray> strays_;
};

// The zip of a whole class that was put in a folder, or zipped once more. Empty if there is none.
std::filesystem::path unwrap_class(const std::filesystem::path& path, const Listing& listing,
                                   const Roster* roster, const std::filesystem::path& scratch) try {
  Words zips;
  for (const std::string& file : listing.paths) {
    if (is_litter(file)) continue;
    if (ascii_lower(file).ends_with(".cu")) return {};
    if (is_archive_name(file)) zips.push_back(file);
  }
  if (zips.size() != 1 || !ascii_lower(zips[0]).ends_with(".zip")) return {};
  std::filesystem::path zip = scratch / std::filesystem::path(zips[0]).filename();
  walk(path, [&](const Entry& entry) {
    if (entry.path != zips[0] || entry.type != Entry::Type::kFile) return;
    write_file(zip, entry.read(kWrappedClassBytes));
  });
  Listing inner;
  walk(zip, [&](Entry entry) {
    entry.path = zip.stem().string() + '/' + entry.path;
    list_entry(inner, entry);
  });
  return Layout(inner, roster).enclosure().empty() ? std::filesystem::path() : zip;
} catch (const InputError&) {
  return {};  // It is then reported as its sender's unreadable file.
}

// Brightspace calls its zip `TITLE Download TIME`.
std::string brightspace_title(const std::string& name) {
  const std::size_t end = name.rfind(" Download ");
  return end == std::string::npos ? "" : name.substr(0, end);
}

Download read_class(const std::filesystem::path& path, std::span<const LabSign> labs,
                    const Roster* roster, const std::filesystem::path& ignored,
                    bool may_be_wrapped) {
  Listing listing{.is_archive = !is_directory(path)};
  const bool skips = !listing.is_archive && !ignored.empty();
  const std::string skipped = skips ? relative(absolute(ignored), path).string() + '/' : "";
  const auto visit = [&](const Visitor& visitor) {
    walk(path, [&](const Entry& entry) {
      if (!skips || !listed_path(entry).starts_with(skipped)) visitor(entry);
    });
  };
  visit([&](const Entry& entry) { list_entry(listing, entry); });
  const Layout layout(listing, roster);
  if (may_be_wrapped && layout.platform() == Platform::kPlain && layout.owners() == 1) {
    const TemporaryFolder scratch;
    const std::filesystem::path zip = unwrap_class(path, listing, roster, scratch.path());
    if (!zip.empty()) return read_class(zip, labs, roster, {}, false);
  }
  Collector collector(layout, listing, labs);
  listing = {};
  visit([&](const Entry& entry) { collector.take(entry); });

  Download download = collector.finish();
  download.assignment = layout.assignment();
  download.title = download.platform == Platform::kBrightspace
                       ? brightspace_title(canonical(path).filename())
                       : layout.title();
  if (download.submissions.empty()) {
    throw InputError(fmt::format(
        "{} holds no submissions. Give a course platform's download, or a folder with one folder "
        "for each student",
        path.string()));
  }
  return download;
}

}  // namespace

Download read_download(const std::filesystem::path& path, std::span<const LabSign> labs,
                       const Roster* roster, const std::filesystem::path& ignored) {
  return read_class(path, labs, roster, ignored, true);
}

Words labs_handed_in(const Download& download, std::span<const LabSign> labs) {
  std::set<std::string> worked_on;
  std::set<std::string> skeletons;
  for (const Submission& submission : download.submissions) {
    for (const Answer& answer : submission.match.answers) {
      if (!answer.untouched) worked_on.insert(answer.lab);
      if (!answer.in_repository) skeletons.insert(answer.lab);
    }
  }
  Words found;
  for (const LabSign& lab : labs) {
    if ((worked_on.empty() ? skeletons : worked_on).contains(lab.name)) found.push_back(lab.name);
  }
  return found;
}

}  // namespace cdplab::lms
