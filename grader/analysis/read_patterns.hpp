/// @file
/// Folds each thread's reads into the loops that made them, so that the 33 million reads of a
/// 256 x 256 matrix product take two patterns for each thread.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "model/run.hpp"

namespace cdplab::analysis {

class ReadPatternBuilder {
 public:
  /// The reads of one thread at one site that may still grow. Pattern `i` grows in its loop `i`.
  struct Folds {
    std::array<AccessPattern, AccessPattern::kLoops> open;
    std::array<bool, AccessPattern::kLoops> is_open{};
  };

  explicit ReadPatternBuilder(std::vector<AccessPattern>& finished) : finished_(finished) {}

  /// By lane, for the reads of an array by one warp at one site.
  /// @param slot sim::Block::slot
  [[nodiscard]] std::vector<Folds>& folds_of(std::uint32_t slot, std::uint32_t warp,
                                             std::uint32_t array, Site site);

  /// @param read Its `sequence` is set here.
  void add(Folds& folds, AccessPattern read) {
    read.sequence = ++reads_;
    fold(folds, read, 0);
  }
  /// For a copy, which is a whole loop already.
  void add_finished(AccessPattern reads);
  void end_block(std::uint32_t slot);

 private:
  using WarpSite = std::tuple<std::uint32_t, std::uint32_t, Site>;

  void fold(Folds& folds, const AccessPattern& next, std::size_t loop);
  void close(Folds& folds, std::size_t loop);

  std::vector<AccessPattern>& finished_;
  std::vector<std::map<WarpSite, std::vector<Folds>>> blocks_;  ///< By slot.
  std::uint64_t reads_ = 0;
};

}  // namespace cdplab::analysis
