/// @file
/// `subdivision`: an image is drawn by splitting tiles, and the inside of a uniform one is skipped.

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

struct ImageTile {
  std::size_t x = 0;
  std::size_t y = 0;
  std::size_t size = 0;

  [[nodiscard]] bool has_on_border(std::size_t at_x, std::size_t at_y) const {
    return at_x == x || at_y == y || at_x == x + size - 1 || at_y == y + size - 1;
  }
};

/// Replays the subdivision on the right image, whose borders all hold computed values.
class TilePlan {
 public:
  TilePlan(std::vector<std::uint64_t> image, std::size_t width, std::size_t size,
           std::size_t min_size)
      : image_(std::move(image)),
        width_(width),
        min_size_(min_size),
        levels_(image_.size()),
        last_tiles_(image_.size()) {
    for (std::size_t y = 0; y < width; y += size) {
      for (std::size_t x = 0; x < width; x += size) visit({x, y, size}, 1);
    }
  }

  /// A bit for each level of tiles that computes the pixel. None if it is only filled in.
  [[nodiscard]] std::uint32_t levels(std::size_t pixel) const { return levels_[pixel]; }
  /// The smallest tile that holds the pixel.
  [[nodiscard]] const ImageTile& last_tile(std::size_t pixel) const { return last_tiles_[pixel]; }

 private:
  template <typename Visitor>
  void for_each_pixel(const ImageTile& tile, const Visitor& visitor) const {
    for (std::size_t y = tile.y; y < tile.y + tile.size; ++y) {
      for (std::size_t x = tile.x; x < tile.x + tile.size; ++x) {
        visitor(y * width_ + x, tile.has_on_border(x, y));
      }
    }
  }

  void visit(const ImageTile& tile, std::uint32_t level) {
    bool uniform = true;
    for_each_pixel(tile, [&](std::size_t pixel, bool on_border) {
      if (on_border && image_[pixel] != image_[tile.y * width_ + tile.x]) uniform = false;
    });
    const bool is_split = !uniform && tile.size > min_size_;
    for_each_pixel(tile, [&](std::size_t pixel, bool on_border) {
      if (on_border || (!uniform && !is_split)) levels_[pixel] |= level;
      last_tiles_[pixel] = tile;
    });
    if (!is_split) return;
    const std::size_t half = tile.size / 2;
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      visit({tile.x + quarter % 2 * half, tile.y + quarter / 2 * half, half}, level << 1U);
    }
  }

  std::vector<std::uint64_t> image_;
  std::size_t width_;
  std::size_t min_size_;
  std::vector<std::uint32_t> levels_;
  std::vector<ImageTile> last_tiles_;
};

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

  void prepare(Job& job) const override { job.arrays[inputs_.array].trace = Trace::kAll; }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const auto width = std::size_t(evidence.scalar(width_));
    const TilePlan plan = plan_for(evidence);
    const std::size_t per_pixel = length(evidence.of, inputs_) / (width * width);
    std::vector<std::uint32_t> possible_levels(evidence.run.grids.size(), ~0U);
    std::vector<bool> wasted_already(width * width);
    Breaches wasted(evidence);
    Breaches mixed(evidence);
    for (const ArrayAccess* read : reads_of(evidence, inputs_)) {
      const std::size_t pixel = read->element / per_pixel;
      const auto name = [&] { return fmt::format("pixel ({}, {})", pixel % width, pixel / width); };
      std::uint32_t& possible = possible_levels[read->thread.grid];
      if (plan.levels(pixel) == 0) {
        if (wasted_already[pixel]) continue;
        wasted_already[pixel] = true;
        if (wasted.is_first()) describe_waste(*read, name(), plan.last_tile(pixel), wasted);
      } else if (possible != 0) {
        possible &= plan.levels(pixel);
        if (possible == 0 && mixed.is_first()) describe_mix(evidence, *read, name(), mixed);
      }
    }
    return mixed.findings(wasted.findings());
  }

 private:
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
