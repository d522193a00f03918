/// @file
/// Remembers, for each byte of some memory, the origin of the undefined value last stored there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cdplab::sim {

/// An index into Origins.
using OriginId = std::uint16_t;
inline constexpr OriginId kNeverWritten = 0;

/// What it says of a byte that is set means nothing, so storing a defined value need not touch it.
class OriginMap {
 public:
  [[nodiscard]] OriginId at(std::size_t index) const {
    const std::size_t page = index / kPage;
    const bool is_known = page < pages_.size() && !pages_[page].empty();
    return is_known ? pages_[page][index % kPage] : kNeverWritten;
  }

  void set(std::size_t index, OriginId origin) {
    if (at(index) == origin) return;
    const std::size_t page = index / kPage;
    pages_.resize(std::max(pages_.size(), page + 1));
    pages_[page].resize(kPage);
    pages_[page][index % kPage] = origin;
  }

  void fill(std::size_t index, std::size_t bytes, OriginId origin) {
    for (std::size_t i = 0; i < bytes; ++i) set(index + i, origin);
  }

  void copy(std::size_t index, const OriginMap& from, std::size_t from_index, std::size_t bytes) {
    if (pages_.empty() && from.pages_.empty()) return;
    for (std::size_t i = 0; i < bytes; ++i) set(index + i, from.at(from_index + i));
  }

  [[nodiscard]] bool empty() const { return pages_.empty(); }
  void clear() { pages_.clear(); }

 private:
  static constexpr std::size_t kPage = 512;

  std::vector<std::vector<OriginId>> pages_;
};

}  // namespace cdplab::sim
