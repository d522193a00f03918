/// @file
/// Follows each thread through the source, and takes pictures of its variables.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "debug/source_map.hpp"
#include "sim/exec/cursor.hpp"

namespace cdplab::debug {

/// A variable that lives in registers.
struct Held {
  enum class State : std::uint8_t { kNeverWritten, kUnset, kSet };

  std::uint64_t bits = 0;
  State state = State::kNeverWritten;
};

struct FrameImage {
  const sim::Function* function = nullptr;
  const FunctionMap* map = nullptr;  ///< Null for a library's function.
  SourcePosition position;
  bool has_begun = false;  ///< It has reached its first line, so its parameters are in place.
  std::vector<Held> held;  ///< By Variable::index.
  Bytes bytes;
  Bytes written;
};

/// A copy, so that a thread that launched a grid can be looked at after it has exited.
struct ThreadImage {
  sim::ThreadId id;
  std::uint32_t serial = 0;
  std::uint32_t block_serial = 0;
  sim::KernelLaunch launch;
  Bytes arguments_written;
  std::vector<FrameImage> frames;  ///< The kernel's first.
};

/// The threads of one run that have started and not exited.
class Threads {
 public:
  explicit Threads(const SourceMap& map) : map_(map) {}

  void add(const sim::Block& block) { blocks_[{block.task->id, block.index}] = &block; }
  void remove(const sim::Block& block) { blocks_.erase({block.task->id, block.index}); }

  /// @return The points on the way to @p op, which are to be passed in order.
  std::span<const Point> enter(const sim::Cursor& cursor, const sim::Op& op);
  /// @return The lanes for which it starts a line.
  sim::LaneMask pass(const Point& point);
  void leave() { cursor_ = nullptr; }
  /// After a fault that ends the run, no thread can be looked at.
  void end() { has_ended_ = true; }

  /// Those of the lanes that pass() has just returned which are at their function's first line.
  [[nodiscard]] sim::LaneMask beginners() const { return beginners_; }

  [[nodiscard]] bool is_live(sim::ThreadId thread) const { return warp_of(thread) != nullptr; }

  /// Null unless it is live.
  [[nodiscard]] std::shared_ptr<const ThreadImage> image_of(sim::ThreadId thread) const;
  [[nodiscard]] const sim::Block* block_numbered(std::uint32_t serial) const;
  /// The first @p most, by grid, block and thread.
  [[nodiscard]] std::vector<sim::ThreadId> live(std::size_t most) const;

 private:
  /// What is known of a sim::Frame's lanes.
  struct Shadow {
    std::vector<Held> held;  ///< Variable after variable, lane by lane.
    std::array<const SourcePosition*, sim::kWarpSize>
        positions{};  ///< The last at which each could stop.
  };

  /// Null unless the thread is live.
  [[nodiscard]] const sim::Warp* warp_of(sim::ThreadId thread) const;
  [[nodiscard]] FrameImage image_of(const sim::Frame& frame, const sim::Op& op,
                                    unsigned lane) const;
  [[nodiscard]] bool is_same_line(const SourcePosition& from, const SourcePosition& to) const;

  const SourceMap& map_;
  std::map<std::pair<sim::TaskId, std::uint32_t>, const sim::Block*> blocks_;
  std::unordered_map<const sim::Frame*, Shadow> shadows_;
  bool has_ended_ = false;

  const sim::Cursor* cursor_ = nullptr;  ///< Null between operations.
  const sim::Op* op_ = nullptr;
  const FunctionMap* function_ = nullptr;
  const sim::Frame* frame_ = nullptr;  ///< Whose shadow is at hand.
  Shadow* shadow_ = nullptr;
  std::span<const Point> points_;
  const Point* point_ = nullptr;
  sim::LaneMask beginners_ = 0;
};

}  // namespace cdplab::debug
