/// @file
/// Reads memory as one thread sees it, and writes values as text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "analysis/pointee.hpp"
#include "debug/anchor.hpp"
#include "debug/replay.hpp"
#include "debug/value.hpp"

namespace cdplab::debug {

/// Valid while the run is held. It changes nothing in the run.
class MemoryView {
 public:
  /// @param thread Null for a view of global memory alone.
  MemoryView(const Replay& replay, const ThreadImage* thread) : replay_(replay), thread_(thread) {}

  /// The bits of a number or a pointer. Nothing if any is unset.
  /// @throws InputError for another type, or memory that cannot be read.
  [[nodiscard]] std::optional<std::uint64_t> bits_of(const Value& value) const;

  /// What a pointer points to, or an array's element. A reference gives what it refers to.
  [[nodiscard]] Value element_of(const Value& sequence, std::int64_t index) const;
  [[nodiscard]] Value referent_of(const Value& value) const;
  /// Looks in base classes and anonymous unions too.
  [[nodiscard]] std::optional<Value> member_of(const Value& record, std::string_view name) const;
  /// The elements from a pointer to the end of its block. Nothing if it points into none.
  [[nodiscard]] std::optional<Value> array_at(const Value& pointer) const;

  /// Long ones are cut. What cannot be read is told in angle brackets.
  [[nodiscard]] std::string text_of(const Value& value) const;
  [[nodiscard]] Anchor anchor_of(sim::Address address) const {
    return {address, replay_.machine().memory.find(address)};
  }
  /// `data[3]`.
  [[nodiscard]] std::string name_of(const Value& in_memory) const;

 private:
  /// The block of memory or the variable that an address came from.
  struct Block {
    analysis::Pointee pointee;
    std::size_t size = 0;
    const std::uint8_t* data = nullptr;     ///< Null if nothing has touched it.
    const std::uint8_t* written = nullptr;  ///< As sim::Region::written.
    std::string_view trouble;               ///< Why it cannot be read.
  };

  [[nodiscard]] std::optional<Block> block_at(sim::Address address) const;
  [[nodiscard]] std::optional<Block> shared_block_at(sim::Address address) const;
  [[nodiscard]] std::optional<Block> local_block_at(sim::Address address) const;
  /// The bits, and those of them that are unset.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> read(sim::Address address,
                                                             std::size_t size) const;
  [[nodiscard]] std::string pointer_text(sim::Address address, std::size_t target_bytes) const;
  [[nodiscard]] std::optional<Value> member_of(const Value& record, std::string_view name,
                                               int& budget) const;
  [[nodiscard]] std::string text_of(const Value& value, int& budget) const;

  const Replay& replay_;
  const ThreadImage* thread_;
};

}  // namespace cdplab::debug
