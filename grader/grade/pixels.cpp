#include "grade/pixels.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>

namespace cdplab::grade {
namespace {

struct ViewedImage {
  std::string name;
  std::size_t width = 0;
  std::size_t pixels = 0;
};

/// It has no pixels if the lab has no such view.
ViewedImage viewed_image(const course::Lab& lab, const course::Case& of) {
  const auto parameter = [&](const char* key) {
    return lab.view.contains(key) ? lab.parameter(lab.view.at(key)) : nullptr;
  };
  const course::Parameter* array = parameter("pixels");
  const course::Parameter* width = parameter("width");
  if (array == nullptr || !array->is_array || width == nullptr || width->is_array) return {};
  const double columns = lab.scalar(of, width->name);
  const std::size_t pixels = of.job.arrays[array->array].bytes.size() / array->type.bytes;
  if (columns < 1 || columns > double(pixels)) return {};
  return {array->name, std::size_t(columns), pixels};
}

void name_pixels_in(std::string& text, const ViewedImage& image) {
  const std::string opening = image.name + "[";
  for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
    const bool ends_another_name =
        at > 0 && (std::isalnum(std::uint8_t(text[at - 1])) != 0 || text[at - 1] == '_');
    std::size_t element = image.pixels;
    const char* end =
        std::from_chars(&text[at + opening.size()], text.c_str() + text.size(), element).ptr;
    if (ends_another_name || *end != ']' || element >= image.pixels) continue;
    text.replace(at, std::size_t(end + 1 - &text[at]),
                 fmt::format("{} of {}", pixel_name(element, image.width), image.name));
  }
}

}  // namespace

std::string pixel_name(std::size_t element, std::size_t width) {
  return fmt::format("pixel ({}, {})", element % width, element / width);
}

void name_pixels(const course::Lab& lab, const course::Case& of, Finding& finding) {
  const ViewedImage image = viewed_image(lab, of);
  if (image.pixels == 0) return;
  name_pixels_in(finding.message, image);
  for (Label& label : finding.labels) name_pixels_in(label.text, image);
  for (std::string& note : finding.notes) name_pixels_in(note, image);
}

std::string short_element_name(const course::Lab& lab, const course::Case& of,
                               const course::Parameter& array, std::size_t element) {
  const ViewedImage image = viewed_image(lab, of);
  return image.name == array.name ? pixel_name(element, image.width) : fmt::format("[{}]", element);
}

}  // namespace cdplab::grade
