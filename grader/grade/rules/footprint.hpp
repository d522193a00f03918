/// @file
/// Which elements of an array each thread, block or grid has read or written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "model/run.hpp"

namespace cdplab::grade {

enum class Grouping { kThread, kBlock, kGrid };

struct Footprint {
  Grouping by = Grouping::kGrid;
  bool is_write = false;
  std::vector<AccessPattern> patterns;  ///< At least one; the earliest is first.
  std::uint64_t accesses = 0;
  std::uint32_t elements = 0;  ///< Different ones.
  std::uint32_t lowest = 0;
  std::uint32_t highest = 0;
  std::vector<std::uint32_t> listed;  ///< Empty until list_elements() is called.

  /// Lists them in ascending order, each once.
  void list_elements();
  /// @return Null if no pattern has it.
  [[nodiscard]] const AccessPattern* pattern_with(std::uint32_t element) const;
};

/// Sorts patterns into footprints.
class FootprintMaker {
 public:
  FootprintMaker(Grouping by, bool is_write) : by_(by), is_write_(is_write) {}

  void add(const AccessPattern& pattern);
  /// By grid, then block, then thread.
  /// @param length Of the array, in elements.
  [[nodiscard]] std::vector<Footprint> finish(std::size_t length);

 private:
  using Group = std::tuple<GridIndex, std::uint32_t, std::uint32_t>;

  Grouping by_;
  bool is_write_;
  std::map<Group, std::vector<AccessPattern>> groups_;
  Group last_group_;
  std::vector<AccessPattern>* last_patterns_ = nullptr;
};

}  // namespace cdplab::grade
