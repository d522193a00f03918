/// @file
/// Catches host code that uses managed or pinned memory before it has waited for the GPU's work.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "cudart/runtime/allocations.hpp"
#include "sim/observer.hpp"

namespace cdplab::cudart {

/// Pages that queued work may use are closed, so the host's first access to them traps. It came
/// too early if that work then changes the very byte, or reads what the host has changed there.
class EarlyAccess final : public sim::Observer {
 public:
  /// Closes the pages of part of a block, for work that was queued at @p queued_at.
  void watch(const Block& block, sim::Address start, std::size_t bytes,
             const SourceLocation& queued_at);

  /// For an asynchronous copy's source, which stays open since the host may read it at any time.
  void watch_source(const Block& block, sim::Address start, std::size_t bytes,
                    const SourceLocation& queued_at);

  /// Whether a read of any of these bytes would trap.
  [[nodiscard]] bool is_closed(sim::Address start, std::size_t bytes) const;

  /// Opens the pages again. @return False if the address is not in closed pages.
  /// @param where Line 0 for an access that is not the user's.
  bool on_trap(sim::Address address, const SourceLocation& where);

  /// For accesses that were the host's way to wait.
  void forget_accesses() { accesses_.clear(); }

  void before_running();
  /// @param may_be_deliberate The program may have ordered the two sides by means of its own, so
  /// nothing is called an error.
  [[nodiscard]] std::vector<Finding> after_running(bool may_be_deliberate);

  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_access(const sim::Access& access) override;
  void on_transfer(const sim::Transfer& transfer) override;

 private:
  /// A trap does not tell how wide the access is, so this much is kept from its address on.
  using Word = std::array<std::uint8_t, 8>;

  struct Watch {
    const Block* block = nullptr;
    std::size_t bytes = 0;
    SourceLocation queued_at;
  };

  struct Source {
    Watch watch;
    sim::Address start = 0;
    std::size_t hash = 0;
  };

  struct Access {
    Watch watch;
    SourceLocation where;
    sim::TaskId last_queued = 0;  ///< Work that is queued later is ordered after the access.
    Word before_host{};
    Word before_device{};
    std::optional<SourceLocation> writer;  ///< The call that queued the work.
    std::optional<SourceLocation> reader;
  };

  [[nodiscard]] static Word word_at(sim::Address address);
  void compare(const sim::Task& task, sim::Address start, std::size_t bytes, bool is_write);

  const sim::Machine* machine_ = nullptr;
  sim::TaskId last_queued_ = 0;
  std::multimap<sim::Address, Watch> watches_;
  std::vector<Source> sources_;
  std::map<sim::Address, Access> accesses_;
};

}  // namespace cdplab::cudart
