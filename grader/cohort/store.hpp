/// @file
/// Finished results on disk, by what they depend on, so that no answer is graded twice.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "grade/result.hpp"

namespace cdplab::cohort {

/// Changes with the source, the lab, the seed, the weights, and the build of cdplab or its toolkit.
[[nodiscard]] std::string result_key(const course::Lab& lab, std::string_view source);

[[nodiscard]] std::string encode_result(const grade::Result& result);
/// Nothing if the text is damaged.
[[nodiscard]] std::optional<grade::Result> decode_result(std::string_view text);

[[nodiscard]] bool is_of_other_build(const grade::Result& result);

class Store {
 public:
  /// @param part The name under which this run saves. Each shard has its own.
  Store(const std::filesystem::path& out, const std::string& part);

  /// Also finds what runs into @p out have finished, those into its `shards/` included.
  void look_in(const std::filesystem::path& out);

  /// The most complete of those found, then the newest. One from another folder is copied to this
  /// run's.
  [[nodiscard]] std::optional<grade::Result> load(const std::string& key);
  /// A result that another build of cdplab has saved.
  struct Foreign {
    std::string key;
    grade::Result result;
    bool is_imported = false;  ///< From a folder outside this run's.
  };
  /// The oldest first. It reads every result.
  [[nodiscard]] std::vector<Foreign> of_other_builds() const;
  /// The feedback page that was saved with it; empty if there is none.
  [[nodiscard]] std::string page(const std::string& key) const;

  /// @throws CannotJudge if it cannot be written.
  void save(const std::string& key, const grade::Result& result, const std::string& page);
  void forget(const std::string& key);

 private:
  [[nodiscard]] bool is_inside(const std::filesystem::path& path) const;

  std::filesystem::path state_;
  std::filesystem::path own_;
  std::map<std::string, std::vector<std::filesystem::path>> found_;  ///< Folders, the best first.
};

}  // namespace cdplab::cohort
