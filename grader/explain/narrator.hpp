/// @file
/// The words for threads, lines and memory that all findings share.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/recorder.hpp"
#include "model/finding.hpp"

namespace cdplab::explain {

class Narrator {
 public:
  Narrator(const analysis::Recorder& recorder, const std::vector<SourceLocation>& sites)
      : recorder(recorder), sites_(sites) {}

  /// `thread 3 of block 0 of add_one`.
  [[nodiscard]] std::string thread(sim::ThreadId id) const;
  /// `line 14`.
  [[nodiscard]] std::string line(Site site) const;
  /// `data`, `the heap block from line 9`, `an array of 256 bytes`.
  [[nodiscard]] std::string memory(const sim::Region& region) const;
  /// `data[3]`, `count`, `element 3 of the heap block from line 9`.
  /// @param bytes The size of the access, which stands in for that of an element if it is unknown.
  [[nodiscard]] std::string element(const sim::Region& region, std::int64_t offset,
                                    std::size_t bytes) const;
  [[nodiscard]] static std::size_t element_bytes(const sim::Region& region, std::size_t accessed);

  /// Adds a label, unless the place is unknown.
  void label(Finding& finding, Site site, std::string text, GridIndex grid = kHost) const;
  /// Notes how a grid came to run, unless the host launched it or the note is there already.
  void note_launch_path(Finding& finding, GridIndex grid) const;

  const analysis::Recorder& recorder;

 private:
  const std::vector<SourceLocation>& sites_;
};

}  // namespace cdplab::explain
