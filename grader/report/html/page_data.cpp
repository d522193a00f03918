/// @file
/// Puts data into a page.

#include <nlohmann/json.hpp>

#include "base/version.hpp"
#include "report/html/data.hpp"

namespace cdplab::report::html {
namespace {

constexpr std::size_t kLongestPageSource = std::size_t{256} << 10;

std::string with_char_as(std::string_view text, char special, std::string_view escape) {
  std::string escaped;
  for (const char c : text) escaped += c == special ? escape : std::string_view(&c, 1);
  return escaped;
}

}  // namespace

std::string compact_json(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string fill_page(std::string_view blank, Json data, std::string_view text) {
  constexpr std::string_view kTextMark = "{{text}}";
  constexpr std::string_view kDataMark = "{{data}}";
  data["version"] = version();
  std::string page(blank);
  // The later mark goes first, so that no search passes through a student's text. Without `<`,
  // no text can end the element that it stands in.
  page.replace(page.find(kDataMark), kDataMark.size(),
               with_char_as(compact_json(data), '<', "\\u003c"));
  page.replace(page.find(kTextMark), kTextMark.size(),
               with_char_as(with_char_as(text, '&', "&amp;"), '<', "&lt;"));
  return page;
}

Json source_data(const std::string& file, const std::string& text) {
  return {{"file", file},
          {"text", text.substr(0, kLongestPageSource)},
          {"cut", text.size() > kLongestPageSource}};
}

}  // namespace cdplab::report::html
