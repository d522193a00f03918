#include "cohort/store.hpp"

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "cohort/out_folder.hpp"
#include "compile/fingerprint.hpp"
#include "lms/text.hpp"
#include "report/json.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;

std::size_t completeness(const grade::Result& result) {
  if (result.status == grade::Status::kNotGraded) return 0;
  return result.is_provisional() ? 1 : 2 + result.ran_on.size();
}

}  // namespace

std::string result_key(const course::Lab& lab, std::string_view source) {
  return sha256_of_parts({compile::build_fingerprint(), lab.name, lab.hash, std::string(source)});
}

std::string encode_result(const grade::Result& result) {
  return report::result_to_json(result).dump(-1, ' ', false,
                                             report::Json::error_handler_t::replace);
}

std::optional<grade::Result> decode_result(std::string_view text) {
  try {
    return report::result_from_json(report::Json::parse(text, nullptr, false));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_of_other_build(const grade::Result& result) {
  const auto build = result.provenance.tools.find("build");
  return build == result.provenance.tools.end() || build->second != compile::build_fingerprint();
}

Store::Store(const fs::path& out, const std::string& part)
    : state_(out / kStateFolder), own_(state_ / part) {
  look_in(out);
}

void Store::look_in(const fs::path& out) {
  for (const fs::path& part : sorted_entries(out / kStateFolder)) {
    for (const fs::path& file : sorted_entries(part)) {
      if (file.extension() == ".json") found_[file.stem()].push_back(part);
    }
  }
  for (const fs::path& shard : sorted_entries(out / "shards")) look_in(shard);
}

std::optional<grade::Result> Store::load(const std::string& key) {
  std::optional<grade::Result> best;
  std::vector<fs::path>& folders = found_[key];
  for (fs::path& folder : folders) {
    std::optional<grade::Result> result = decode_result(read_file(folder / (key + ".json")));
    const auto rank = [&](const grade::Result& of, const fs::path& where) {
      return std::pair(completeness(of), last_write_time(where / (key + ".json")));
    };
    if (!result || (best && rank(*result, folder) <= rank(*best, folders.front()))) continue;
    best = std::move(result);
    std::swap(folder, folders.front());
  }
  if (best && folders.front().parent_path() != state_) save(key, *best, page(key));
  return best;
}

std::vector<Store::Foreign> Store::of_other_builds() const {
  std::multimap<fs::file_time_type, fs::path> files;
  for (const auto& [key, folders] : found_) {
    for (const fs::path& folder : folders) {
      const fs::path file = folder / (key + ".json");
      files.emplace(last_write_time(file), file);
    }
  }
  std::vector<Foreign> results;
  for (const auto& [time, file] : files) {
    std::optional<grade::Result> result = decode_result(read_file(file));
    if (!result || !is_of_other_build(*result)) continue;
    results.push_back({file.stem(), std::move(*result), !is_inside(file)});
  }
  return results;
}

std::string Store::page(const std::string& key) const {
  const auto folders = found_.find(key);
  if (folders == found_.end() || folders->second.empty()) return "";
  const fs::path file = folders->second.front() / (key + ".html");
  return exists(file) ? read_file(file) : "";
}

// The result goes last, so that one that is found is complete.
void Store::save(const std::string& key, const grade::Result& result, const std::string& page) {
  write_file(own_ / (key + ".html"), page);
  write_file(own_ / (key + ".json"), encode_result(result));
  std::vector<fs::path>& folders = found_[key];
  std::erase(folders, own_);
  folders.insert(folders.begin(), own_);
}

bool Store::is_inside(const fs::path& path) const {
  return path.string().starts_with((state_.parent_path() / "").string());
}

void Store::forget(const std::string& key) {
  for (const fs::path& folder : found_[key]) {
    if (is_inside(folder)) fs::remove(folder / (key + ".json"));
  }
  found_.erase(key);
}

}  // namespace cdplab::cohort
