/// @file
/// Works out Finding::clues, by which the findings of one mistake are known.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/race_detector.hpp"
#include "explain/event_history.hpp"
#include "explain/narrator.hpp"
#include "sim/fault.hpp"

namespace cdplab::explain {

/// Clues name lines, kernels and memory, so they hold across the runs of one program.
class ClueFinder {
 public:
  /// @param index The finding's place among those given to finish().
  void note(Finding& finding, std::size_t index, const analysis::Race& race,
            const Narrator& narrator);
  static void note(Finding& finding, std::size_t index, const sim::Fault& fault,
                   const Narrator& narrator);

  /// Adds what shows only in several races together, and points races at their causes.
  void finish(std::vector<Finding>& findings, const Narrator& narrator) const;

  EventHistory events;

 private:
  struct BlockRace {
    std::size_t finding = 0;
    std::string kernel;
    std::string memory;
    int first_line = 0;
    int last_line = 0;
  };

  /// Between two children of one grid, or their descendants.
  struct SiblingRace {
    std::size_t finding = 0;
    std::string memory;
    std::string gap;  ///< The clue for the missing order; empty if no order was to be expected.
    GridIndex earlier = kHost;
    GridIndex later = kHost;
    GridIndex reader = kHost;  ///< One of the two, unless both write.
  };

  void note_siblings(Finding& finding, SiblingRace race, const Narrator& narrator);
  void link_block_races(std::vector<Finding>& findings) const;
  void blame_launch(Finding& finding, const SiblingRace& race, const Narrator& narrator) const;

  std::vector<BlockRace> block_races_;
  std::vector<SiblingRace> sibling_races_;
};

}  // namespace cdplab::explain
