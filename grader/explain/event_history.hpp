/// @file
/// Finds the record or wait that was meant to order two grids, and says why it does not.
#pragma once

#include <cstdint>
#include <vector>

#include "explain/narrator.hpp"
#include "sim/observer.hpp"

namespace cdplab::explain {

class EventHistory {
 public:
  /// @param grids_so_far How many have been launched, which places the use among the launches.
  void add(const sim::EventUse& use, std::size_t grids_so_far);

  /// If one grid's stream waits for an event that the other's records, sets the finding's cause,
  /// why and fix. @return Whether it did.
  bool blame_event(Finding& finding, GridIndex earlier, GridIndex later,
                   const Narrator& narrator) const;

 private:
  struct Use : sim::EventUse {
    std::size_t next_grid = 0;
  };

  bool blame_link(Finding& finding, GridIndex first, GridIndex second,
                  const Narrator& narrator) const;

  std::vector<Use> uses_;  ///< In the order of the calls.
};

}  // namespace cdplab::explain
