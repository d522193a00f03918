/// @file
/// Tells the results that kernels have computed from those that host code has.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/run.hpp"
#include "sim/observer.hpp"

namespace cdplab::execute::host {

/// It goes by values, so it does not matter by which buffers and copies a result travels. In doubt
/// it credits the kernels.
class ResultTracer final : public sim::Observer {
 public:
  /// Unless Job::traces_results is set, it only notes the copies.
  explicit ResultTracer(const Job& job);

  /// The elements of a result that the host has made: those whose value no kernel has stored. If
  /// most values were given to the kernels before these stored them, then those too. Zero and the
  /// values of the inputs need no computing, so they never count.
  [[nodiscard]] std::vector<std::uint32_t> made_by_host(const Array& array,
                                                        const ArrayResult& result);

  struct HostCopy {
    sim::Address to = 0;
    std::size_t bytes = 0;
    Site site = 0;
  };

  /// The last copy or fill that the host queued into these bytes. Its site is 0 if there is none.
  [[nodiscard]] HostCopy last_copy_into(sim::Address start, std::size_t bytes) const;

  void on_start(const sim::Task& task) override;
  void on_exit(const sim::Task& task) override;
  void on_access(const sim::Access& access) override;
  void on_transfer(const sim::Transfer& transfer) override;

 private:
  /// A Bloom filter. At the size of a large case, about 1% of other words pass for members.
  class WordSet {
   public:
    void add(std::uint32_t word) {
      if (bits_.empty()) bits_.resize(std::size_t{1} << kSlotBits);
      bits_[slot(word)] = true;
    }
    [[nodiscard]] bool has(std::uint32_t word) const { return !bits_.empty() && bits_[slot(word)]; }

   private:
    static constexpr unsigned kSlotBits = 24;
    static std::size_t slot(std::uint32_t word) { return word * 0x9e37'79b1U >> (32 - kSlotBits); }
    std::vector<bool> bits_;
  };

  struct Store {
    const sim::Region* region = nullptr;
    std::size_t offset = 0;
    std::size_t bytes = 0;
  };

  template <typename Visit>
  void for_each_word(std::span<const std::uint8_t> all, std::size_t offset, std::size_t bytes,
                     const Visit& visit) const;
  void collect_stores();
  void note_given(const sim::Region& region, std::size_t offset, std::size_t bytes);

  bool is_wanted_;
  std::size_t word_bytes_ = 4;
  WordSet inputs_;
  WordSet stored_;
  WordSet given_;
  std::size_t words_given_ = 0;
  std::vector<Store> stores_;  ///< Their values are read later, when a word is whole.
  std::vector<HostCopy> copies_;
};

}  // namespace cdplab::execute::host
