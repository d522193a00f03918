/// @file
/// Writes down the launch tree, the output and the traced accesses of a run.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_set>
#include <vector>

#include "analysis/argument_store.hpp"
#include "analysis/order_tracker.hpp"
#include "analysis/read_patterns.hpp"
#include "model/run.hpp"

namespace cdplab::analysis {

/// Must see each event after the OrderTracker.
class Recorder : public sim::Observer {
 public:
  Recorder(const OrderTracker& tracker, Run& run) : tracker_(tracker), run_(run) {}

  void trace(const sim::Region& region, std::uint32_t array, Trace what);

  [[nodiscard]] const std::vector<Grid>& grids() const { return run_.grids; }
  [[nodiscard]] bool is_grid(sim::TaskId task) const { return tasks_[task].is_grid; }
  /// The "thread" of a copy or fill is the one that queued it.
  [[nodiscard]] ThreadRef reference_to(sim::ThreadId thread) const;
  /// The first `printf` call that the host has not flushed. Null if there is none.
  [[nodiscard]] const Printed* first_unflushed() const {
    return flushed_ < run_.output.size() ? &run_.output[flushed_] : nullptr;
  }
  /// Whether accesses were left out, because there were too many to keep.
  [[nodiscard]] bool has_overflowed() const {
    return run_.accesses.size() >= kMostAccesses || run_.read_patterns.size() >= kMostAccesses;
  }
  [[nodiscard]] Site last_traced_site() const { return last_traced_site_; }
  [[nodiscard]] std::uint64_t heap_reads() const { return heap_reads_; }
  [[nodiscard]] std::uint64_t array_reads() const { return array_reads_; }

  static constexpr std::size_t kMostAccesses = std::size_t{1} << 21;
  /// From this many accesses on, a thread that writes an element again only updates its last entry,
  /// so that a sum which is kept in an array takes one entry.
  static constexpr std::size_t kExactAccesses = std::size_t{1} << 18;

  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_start(const sim::Task& task) override;
  void on_exit(const sim::Task& task) override;
  void on_complete(const sim::Task& task) override;
  void on_block_end(const sim::Block& block) override;
  void on_access(const sim::Access& access) override;
  void on_transfer(const sim::Transfer& transfer) override;
  void on_print(sim::Thread thread, Site site, std::string_view text) override;
  void on_flush() override { flushed_ = run_.output.size(); }

 private:
  struct TaskEntry {
    bool is_grid = false;
    ThreadRef reference;  ///< Its grid, or else its launcher.
  };

  struct Traced {
    std::uint32_t array = 0;
    Trace what = Trace::kNone;
  };

  [[nodiscard]] Grid* grid_of(const sim::Task& task);
  [[nodiscard]] Traced traced(const sim::Region& region) const;
  /// Remembers it, so that the answer is false from then on.
  [[nodiscard]] bool is_first_read(const ArrayAccess& read);
  void keep(const ArrayAccess& access, std::size_t length);
  void fold_reads(const sim::Access& access, std::uint32_t array);
  template <class ByteAt>
  void note_elements(ArrayAccess access, const sim::Region& region, std::size_t offset,
                     std::size_t bytes, const ByteAt& byte_at);

  const OrderTracker& tracker_;
  Run& run_;
  const sim::Machine* machine_ = nullptr;
  std::shared_ptr<ArgumentStore> arguments_ = std::make_shared<ArgumentStore>();
  std::vector<TaskEntry> tasks_{1};
  std::vector<Traced> traced_;                                  ///< By region.
  std::vector<std::unordered_set<std::uint64_t>> first_reads_;  ///< By array: grid and element.
  /// By array and element: its last write in Run::accesses, of those past kExactAccesses, or 0.
  std::vector<std::vector<std::uint32_t>> late_writes_;
  ReadPatternBuilder pattern_builder_{run_.read_patterns};
  Site last_traced_site_ = 0;
  std::uint64_t heap_reads_ = 0;
  std::uint64_t array_reads_ = 0;
  Site last_heap_store_ = 0;  ///< 0 unless the last access to the heap was a store.
  std::size_t flushed_ = 0;
};

}  // namespace cdplab::analysis
