/// @file
/// The words for threads, lines and memory that all findings share.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/recorder.hpp"
#include "explain/layouts.hpp"
#include "model/finding.hpp"

namespace cdplab::explain {

class Narrator {
 public:
  Narrator(const analysis::Recorder& recorder, const std::vector<SourceLocation>& sites,
           const Layouts* layouts = nullptr)
      : recorder(recorder), sites_(sites), layouts_(layouts) {}

  /// `thread 3 of block 0 of add_one`.
  [[nodiscard]] std::string thread(sim::ThreadId id) const;
  /// `line 14`.
  [[nodiscard]] std::string line(Site site) const;
  [[nodiscard]] const SourceLocation& location(Site site) const { return sites_[site]; }
  /// `data`, `the heap block from line 9`, `an array of 256 bytes`.
  [[nodiscard]] std::string memory(const sim::Region& region) const;
  /// @param bytes The size of the access, which stands in for that of an element if it is unknown.
  [[nodiscard]] Element locate(const sim::Region& region, std::int64_t offset,
                               std::size_t bytes) const;
  /// The same in words: `data[3]`, `*count`, `all[0].count`, `element 3 of the heap block from line
  /// 9`.
  [[nodiscard]] std::string element(const sim::Region& region, std::int64_t offset,
                                    std::size_t bytes) const;
  [[nodiscard]] std::size_t element_bytes(const sim::Region& region, std::size_t accessed) const;
  /// `there are only elements 0 to 5`.
  [[nodiscard]] std::string extent(const sim::Region& region, std::size_t accessed) const;

  /// Adds a label, unless the place is unknown.
  void label(Finding& finding, Site site, std::string text, GridIndex grid = kHost) const;
  /// Sets Finding::cause, unless the place is unknown.
  void blame(Finding& finding, Site site, std::string text) const;
  /// Notes how a grid came to run, unless the host launched it or the note is there already.
  void note_launch_path(Finding& finding, GridIndex grid) const;

  const analysis::Recorder& recorder;

 private:
  [[nodiscard]] const Array* layout_of(const sim::Region& region) const {
    return layouts_ == nullptr ? nullptr : layouts_->of(region);
  }

  const std::vector<SourceLocation>& sites_;
  const Layouts* layouts_;
};

}  // namespace cdplab::explain
