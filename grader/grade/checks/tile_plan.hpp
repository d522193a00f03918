/// @file
/// Which pixels of an image a subdivision into tiles computes, and which it only fills in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace cdplab::grade {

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

}  // namespace cdplab::grade
