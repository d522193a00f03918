/// @file
/// Two small labs, and submissions made in memory.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lms/archive.hpp"
#include "lms/matcher.hpp"

namespace cdplab::lms {

/// Paths with their content.
using Files = std::vector<std::pair<std::string, std::string>>;

inline const std::string kDfsSkeleton = "__global__ void dfs(int* p) {\n  // TODO\n}\n";
inline const std::string kDoubleSkeleton = "__global__ void parent_double(int* p) {}\n";
inline const std::vector<LabSign> kLabs = {
    {"parent_child", "03", "Parent and child", "parent_double", kDoubleSkeleton, {}},
    {"dfs", "04", "Depth-first search", "dfs", kDfsSkeleton, {"flat.cu"}},
};

/// A different answer for each word.
inline std::string dfs_answer(const std::string& word) {
  return "__global__ void dfs(int* p) { " + word + "(); }\n";
}

inline std::string double_answer() { return "__global__ void parent_double(int* p) { *p *= 2; }"; }

inline std::string zip_of(const Files& files) {
  ZipWriter zip;
  for (const auto& [path, content] : files) zip.add(path, content);
  return zip.finish();
}

inline Files files_in(const std::string& archive) {
  Files files;
  walk_bytes(archive,
             [&](const Entry& entry) { files.emplace_back(entry.path, entry.read(entry.size)); });
  return files;
}

}  // namespace cdplab::lms
