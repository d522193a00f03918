/// @file
/// The plain parts of terminal.hpp: colour, escapes and wrapping.

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unicode/utf8.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/environment.hpp"
#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

/// The first code point, which is negative if the bytes are not UTF-8, and its length.
std::pair<UChar32, std::size_t> first_code_point(std::string_view text) {
  UChar32 code = 0;
  std::size_t length = 0;
  U8_NEXT(text, length, text.size(), code);
  return {code, length};
}

bool steers_a_terminal(UChar32 code) {
  const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool sets_direction = code == 0x061c || code == 0x200e || code == 0x200f ||
                              (code >= 0x2028 && code <= 0x202e) ||
                              (code >= 0x2066 && code <= 0x2069);
  return is_control || sets_direction;
}

}  // namespace

Style style_for(std::FILE* stream) {
  constexpr std::size_t kNarrowest = 50;
  Style style;
  if (isatty(fileno(stream)) == 0) return style;
  style.color = environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
  if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    style.width = std::clamp<std::size_t>(size.ws_col, kNarrowest, style.width);
  }
  return style;
}

std::string paint(std::string_view text, Color color, const Style& style) {
  // In the order of Color.
  constexpr std::array kCodes = {"1;31", "1;32", "1;33", "1;34", "1", "2"};
  if (!style.color) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(std::size_t(color)), text);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::string_view rest = text; !rest.empty();) {
    const auto [code, length] = first_code_point(rest);
    if (code < 0) {
      shown += "\uFFFD";
    } else if (!steers_a_terminal(code)) {
      shown += rest.substr(0, length);
    } else if (code == '\n' || code == '\t') {
      shown += code == '\n' ? "\\n" : "\\t";
    } else if (code < 0x80) {
      shown += fmt::format("\\x{:02x}", std::uint32_t(code));
    } else {
      shown += fmt::format("\\u{:04x}", std::uint32_t(code));
    }
    rest.remove_prefix(length);
  }
  return shown;
}

std::size_t columns_of(std::string_view text) {
  return std::size_t(std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); }));
}

std::string wrap(std::string_view lead, std::string_view text, std::size_t width) {
  constexpr std::size_t kLeastRoom = 20;
  const std::size_t room = std::max(width, lead.size() + kLeastRoom) - lead.size();
  std::string wrapped(lead);
  while (text.size() > room) {
    std::size_t cut = text.rfind(' ', room);
    // A launch's shape stays in one piece.
    const std::size_t launch = text.rfind("<<<", cut);
    if (launch < cut && text.find(">>>", launch) > cut && text.rfind(' ', launch) < cut) {
      cut = text.rfind(' ', launch);
    }
    if (cut == std::string_view::npos || cut == 0) cut = text.find(' ', room);
    if (cut == std::string_view::npos) break;
    wrapped.append(text.substr(0, cut)).append("\n").append(lead.size(), ' ');
    text.remove_prefix(cut + 1);
  }
  return wrapped.append(text).append("\n");
}

std::string format_score(double score) {
  std::string text = fmt::format("{:.2f}", score);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace cdplab::report
