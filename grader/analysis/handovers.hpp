/// @file
/// Finds the flag, ticket or lock that was probably meant to order two accesses that race, and what
/// it lacks. This only shapes the advice, never a verdict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/happens_before.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {

struct Handover {
  /// An atomic or volatile access, and what is missing between it and the access that races.
  struct End {
    Site site = 0;
    bool lacks_fence = false;
    bool lacks_barrier = false;  ///< Another thread of the block made it.
    bool is_narrow = false;      ///< It, or its fence, reaches one block only, and that is too few.

    [[nodiscard]] bool is_flawed() const { return lacks_fence || lacks_barrier || is_narrow; }
  };

  End signal;       ///< After the earlier access.
  End wait;         ///< Before the later one, or before the launch that led to it.
  Site launch = 0;  ///< That launch, if any.
};

class Handovers {
 public:
  /// One of the accesses that race.
  struct Side {
    Point point;  ///< Of one lane.
    Site site = 0;
  };

  explicit Handovers(const HappensBefore& order) : order_(order) {}

  void note(const sim::Access& access, const Point& now);
  void note_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope, const Point& now);
  void note_launch(const sim::Task& task);
  void end_block(const Act& act);
  void clear();

  [[nodiscard]] std::optional<Handover> between(const Side& earlier, Side later,
                                                sim::Address raced_on) const;

 private:
  /// All that a block's threads did with one operation, or all its fences of one scope.
  struct Use {
    Site site = 0;
    sim::Strength strength;
    bool is_fence = false;
    sim::Access::Sort sort = sim::Access::Sort::kRead;
    sim::Address region = 0;
    bool by_several = false;
    std::uint32_t thread = 0;
    sim::Address lowest = ~sim::Address{0};
    sim::Address highest = 0;
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::uint64_t barrier_before_last = 0;

    [[nodiscard]] bool is_at(Site place, sim::Address address) const {
      return site == place && lowest <= address && address <= highest;
    }
    [[nodiscard]] bool is_by(const Act& act) const;
  };
  using Uses = std::vector<Use>;

  Use& add(Use use, const sim::Warp& warp, sim::LaneMask lanes, const Point& now);
  [[nodiscard]] static Handover::End after(const Act& access, const Use& signal, const Uses& uses,
                                           bool is_far);
  [[nodiscard]] static Handover::End before(const Point& access, const Use& wait, const Uses& uses,
                                            bool is_far);

  const HappensBefore& order_;
  std::unordered_map<std::uint64_t, Uses> blocks_;  ///< By block_of().
  std::vector<Site> launch_sites_;                  ///< By task.
};

}  // namespace cdplab::analysis
