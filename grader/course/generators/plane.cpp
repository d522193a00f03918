/// @file
/// `plane`: a square of points in the plane, one for each pixel of an image that is not yet drawn.

#include <cmath>

#include "course/generator.hpp"

namespace cdplab::course {

Generated generate_plane(const Settings& settings, const Supplies& /*supplies*/) {
  constexpr std::int64_t kMaxWidth = 1024;
  settings.allow_only({"width", "left", "top", "side"});
  const std::int64_t width = settings.integer_in("width", 1, kMaxWidth);
  const double left = settings.number("left");
  const double top = settings.number("top");
  const double step = settings.number("side") / double(width);

  std::vector<double> points;
  for (std::int64_t y = 0; y < width; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      // Fused outright, since only some compilers would fuse it.
      points.push_back(std::fma(double(x), step, left));
      points.push_back(std::fma(double(y), step, top));
    }
  }
  return {
      {"points", {std::move(points)}},
      {"width", {std::vector<double>{double(width)}}},
      {"image", {.numbers = std::vector<double>(std::size_t(width * width)), .initialized = false}},
  };
}

}  // namespace cdplab::course
