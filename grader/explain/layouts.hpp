/// @file
/// How blocks of memory divide into elements and members.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "model/job.hpp"
#include "sim/memory.hpp"
#include "sim/task.hpp"

namespace cdplab::sim {
class Machine;
}  // namespace cdplab::sim

namespace cdplab::explain {

class Layouts {
 public:
  /// For one of a lab's arrays, which must outlive this.
  void add(const sim::Region& region, const Array& array) { given_[region.id] = &array; }

  /// Takes the layout from the debug information, unless it is known: a variable's own type, or
  /// that of a pointer to the block among the arguments of a grid that is still running.
  void learn(const sim::Region& region, sim::TaskId grid, const sim::Machine& machine);

  /// Null if nothing is known.
  [[nodiscard]] const Array* of(const sim::Region& region) const;

 private:
  /// Shared variables are numbered apart from the rest.
  using Key = std::pair<bool, std::uint32_t>;

  [[nodiscard]] static Key key_of(const sim::Region& region) {
    return {region.kind == sim::RegionKind::kShared, region.id};
  }

  std::map<std::uint32_t, const Array*> given_;
  std::map<Key, Array> learned_;
};

}  // namespace cdplab::explain
