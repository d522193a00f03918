/// @file
/// A tiny lab and a run of it, written out by hand, to try one check at its exact limits.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "grade/check.hpp"

namespace cdplab::grade {

/// It starts with the host's grid, number 0. All its parameters are of `int`.
class Scene {
 public:
  Scene();

  /// The reference is taken to leave @p values in it too.
  void array(const std::string& name, const std::vector<double>& values, bool initialized = true);
  void scalar(const std::string& name, double value);

  /// Into a stream of its own.
  GridIndex launch(GridIndex parent, StreamKind kind = StreamKind::kNamed);
  void share_stream(GridIndex one, GridIndex other);
  void order(GridIndex first, GridIndex second);
  void read(GridIndex grid, const std::string& name, const std::vector<std::uint32_t>& elements,
            std::uint32_t thread = 0);
  void write(GridIndex grid, const std::string& name, std::uint32_t element, std::uint32_t value);
  void allocate() { ++run_.work.heap_allocations; }
  void read_heap() { ++run_.work.heap_reads; }
  /// Until this is called, the run leaves every array wrong.
  void end_as_expected() { run_.arrays = expected_.arrays; }

  /// The messages of a check, each with ` (+N)` if it repeats. As in a real run, the check sees
  /// only the reads that it asks for.
  /// @param settings As they would stand under `[[check]]`.
  [[nodiscard]] std::vector<std::string> judge(const std::string& check,
                                               const std::string& settings) const;

 private:
  struct ListedOrder : Order {
    std::set<std::pair<Moment, Moment>> pairs;
    [[nodiscard]] bool before(Moment first, Moment second) const override {
      return pairs.contains({first, second});
    }
  };

  course::Lab lab_;
  Expected expected_;
  Run run_;
  std::shared_ptr<ListedOrder> order_ = std::make_shared<ListedOrder>();
};

}  // namespace cdplab::grade
