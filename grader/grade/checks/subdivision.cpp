/// @file
/// `subdivision`: an image is drawn by splitting tiles, and the inside of a uniform one is skipped.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "grade/checks/footprint.hpp"
#include "grade/checks/tile_plan.hpp"
#include "grade/pixels.hpp"

namespace cdplab::grade {
namespace {

class Subdivision : public Check {
 public:
  Subdivision(const course::Settings& settings, const course::Lab& lab)
      : image_(array_setting(settings, "image", lab)),
        inputs_(array_setting(settings, "inputs", lab)),
        width_(scalar_setting(settings, "width", lab).name),
        size_(scalar_setting(settings, "size", lab).name),
        min_size_(scalar_setting(settings, "min_size", lab).name) {
    for (const course::Case& of : lab.cases) {
      if (fits(lab, of)) continue;
      settings.fail("image",
                    fmt::format("in case \"{}\", {} must be {} pixels square and made of "
                                "whole tiles, whose {} is {} times a power of two, and {} "
                                "must have equally many elements for each pixel",
                                of.name, image_.name, width_, size_, min_size_, inputs_.name));
    }
  }

  void prepare(Job& job) const override { trace_first_reads(job, inputs_); }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const TilePlan plan = plan_for(evidence);
    return mixed_sizes(evidence, plan).findings(misplaced_work(evidence, plan).findings());
  }

  [[nodiscard]] bool is_evaded(const Evidence& evidence) const override {
    const std::vector<const ArrayAccess*> reads = reads_of(evidence, inputs_);
    const bool is_one_grid = std::ranges::all_of(reads, [&](const ArrayAccess* read) {
      return read->thread.grid == reads.front()->thread.grid;
    });
    return is_one_grid && !mixed_sizes(evidence, plan_for(evidence)).findings().empty();
  }

 private:
  [[nodiscard]] std::size_t pixel_of(const Evidence& evidence, const ArrayAccess& read) const {
    return read.element / (length(evidence.of, inputs_) / length(evidence.of, image_));
  }

  [[nodiscard]] std::string name_of(const Evidence& evidence, std::size_t pixel) const {
    return pixel_name(pixel, std::size_t(evidence.scalar(width_)));
  }

  /// Pixels that are computed and should not be, or else the other way round.
  [[nodiscard]] Breaches misplaced_work(const Evidence& evidence, const TilePlan& plan) const {
    std::vector<bool> is_computed(length(evidence.of, image_));
    Breaches wasted(evidence);
    for (const ArrayAccess* read : reads_of(evidence, inputs_)) {
      const std::size_t pixel = pixel_of(evidence, *read);
      if (!is_computed[pixel] && plan.levels(pixel) == 0 && wasted.is_first()) {
        describe_waste(*read, name_of(evidence, pixel), plan.last_tile(pixel), wasted);
      }
      is_computed[pixel] = true;
    }
    return wasted.findings().empty() ? uncomputed(evidence, plan, is_computed) : wasted;
  }

  /// An answer that works out the inputs for itself could compute any pixel unseen.
  [[nodiscard]] Breaches uncomputed(const Evidence& evidence, const TilePlan& plan,
                                    const std::vector<bool>& is_computed) const {
    Breaches breaches(evidence);
    // A wrong image is for `arrays` to report, and should not cost marks twice.
    const ArrayResult& image = evidence.run.arrays.at(image_.array);
    const ArrayResult& wanted = evidence.expected.arrays[image_.array];
    if (image.bytes != wanted.bytes || image.uninitialized != wanted.uninitialized) return breaches;

    for (std::size_t pixel = 0; pixel < is_computed.size(); ++pixel) {
      if (is_computed[pixel] || plan.levels(pixel) == 0 || !breaches.is_first()) continue;
      breaches.describe(
          fmt::format("{} must be computed, but no grid reads its place in {}",
                      name_of(evidence, pixel), inputs_.name),
          fmt::format("only {} says what a pixel stands for. Without reading it, a right value is "
                      "a lucky guess.",
                      inputs_.name),
          fmt::format("compute each pixel of a border, and of a smallest tile that is not uniform, "
                      "from {}.",
                      inputs_.name));
      const std::vector<Change> changes = changes_of(evidence, image_);
      const auto write = std::ranges::find(
          changes, pixel, [](const Change& change) { return std::size_t{change.access->element}; });
      if (write != changes.end()) breaches.point_at(*write->access, "writes it here");
    }
    return breaches;
  }

  [[nodiscard]] Breaches mixed_sizes(const Evidence& evidence, const TilePlan& plan) const {
    std::vector<std::uint32_t> possible_levels(evidence.run.grids.size(), ~0U);
    Breaches breaches(evidence);
    for (const ArrayAccess* read : reads_of(evidence, inputs_)) {
      const std::size_t pixel = pixel_of(evidence, *read);
      std::uint32_t& possible = possible_levels[read->thread.grid];
      if (plan.levels(pixel) == 0 || possible == 0) continue;
      possible &= plan.levels(pixel);
      if (possible == 0 && breaches.is_first()) {
        describe_mix(evidence, *read, name_of(evidence, pixel), breaches);
      }
    }
    return breaches;
  }

  static std::size_t length(const course::Case& of, const course::Parameter& array) {
    return of.job.arrays[array.array].bytes.size() / array.type.bytes;
  }

  [[nodiscard]] bool fits(const course::Lab& lab, const course::Case& of) const {
    const auto width = std::int64_t(lab.scalar(of, width_));
    const auto size = std::int64_t(lab.scalar(of, size_));
    const auto min_size = std::int64_t(lab.scalar(of, min_size_));
    if (min_size < 1 || size < min_size || width < size) return false;
    const auto pixels = std::size_t(width) * std::size_t(width);
    return width % size == 0 && size % min_size == 0 &&
           std::has_single_bit(std::size_t(size / min_size)) && length(of, image_) == pixels &&
           length(of, inputs_) % pixels == 0;
  }

  [[nodiscard]] TilePlan plan_for(const Evidence& evidence) const {
    std::vector<std::uint64_t> image(length(evidence.of, image_));
    for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
      image[pixel] = image_.type.bits_at(evidence.expected.arrays[image_.array].bytes, pixel);
    }
    return {std::move(image), std::size_t(evidence.scalar(width_)),
            std::size_t(evidence.scalar(size_)), std::size_t(evidence.scalar(min_size_))};
  }

  void describe_waste(const ArrayAccess& read, const std::string& pixel, const ImageTile& tile,
                      Breaches& breaches) const {
    breaches.describe(
        fmt::format("{} is computed, though it lies inside a tile with a uniform border", pixel),
        fmt::format("the tile of {0} x {0} pixels at ({1}, {2}) must be filled without reading {3} "
                    "for its inside. Skipping that work is what subdivision is for.",
                    tile.size, tile.x, tile.y, inputs_.name),
        "compute a tile's own border first, and if it has one value, only write the rest.");
    breaches.point_at(read, "computes it here");
  }

  static void describe_mix(const Evidence& evidence, const ArrayAccess& read,
                           const std::string& pixel, Breaches& breaches) {
    breaches.describe(
        fmt::format("one grid of {} works on tiles of more than one size",
                    evidence.run.grids[read.thread.grid].kernel),
        "in this lab the pixels that a grid computes must all be needed by tiles of one size.",
        "keep within the tile's own border, and leave its quarters to a child grid.");
    breaches.point_at(read, fmt::format("goes on to {} here", pixel));
    breaches.point_at_launch(read.thread.grid, "that grid is launched here");
  }

  course::Parameter image_;
  course::Parameter inputs_;
  std::string width_;
  std::string size_;
  std::string min_size_;
};

}  // namespace

std::unique_ptr<Check> make_subdivision_check(const course::Settings& settings,
                                              const course::Lab& lab) {
  settings.allow_only({"image", "inputs", "width", "size", "min_size"});
  return std::make_unique<Subdivision>(settings, lab);
}

}  // namespace cdplab::grade
