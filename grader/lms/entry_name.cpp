#include "lms/entry_name.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>

#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

constexpr std::size_t kLongestEntryName = 1024;  // std::regex recurses once a character.
constexpr std::string_view kDash = " - ";

bool matches(const std::string& name, std::smatch& parts, const std::regex& pattern) {
  return name.size() <= kLongestEntryName && std::regex_match(name, parts, pattern);
}

bool is_canvas_id(const std::string& field) {
  return all_digits(field) && field[0] != '0' && field.size() < 20;
}

// @param at The field that holds the user id.
std::optional<EntryName> canvas_reading(const Words& fields, std::ptrdiff_t at) {
  const auto user = fields.begin() + at;
  const Words rest(user + 1, fields.end());
  const bool typed = rest.size() == 1 && is_one_of(rest[0], {"text.html", "link.html"});
  if (!typed && (rest.size() < 2 || !is_canvas_id(rest[0]))) return std::nullopt;

  Words before(fields.begin(), user);
  EntryName read{.sender = {.id = *user},
                 .file = typed ? rest[0] : join({rest.begin() + 1, rest.end()}, "_"),
                 .arrival = {.upload = typed ? 0 : std::stoull(rest[0]),
                             .late = std::erase(before, "LATE") > 0}};
  read.sender.name = tidy(join(before, "_"));
  read.sender.anonymous = read.sender.name == "anon";
  if (!read.sender.anonymous && !is_canvas_id(*user)) return std::nullopt;
  return read;
}

// `Mar 2, 2026 405 PM`, `March 2, 2026 4:05 PM` or `2 March 2026 1605`; empty for anything else.
std::string brightspace_time(const std::string& text) {
  static const std::regex kTime(
      R"((?:([a-z]{3})[a-z]* (\d\d?)|(\d\d?) ([a-z]{3})[a-z]*) (\d{4}) (\d\d?) ?(\d\d) ?(?:([ap]) ?m)?)");
  constexpr std::array<std::string_view, 12> kMonths = {"jan", "feb", "mar", "apr", "may", "jun",
                                                        "jul", "aug", "sep", "oct", "nov", "dec"};
  const std::string plain = join(words(text), " ");
  std::smatch parts;
  if (!matches(plain, parts, kTime)) return "";
  const auto* const month = std::ranges::find(kMonths, parts.str(1) + parts.str(4));
  if (month == kMonths.end()) return "";
  int hour = std::stoi(parts[6]);
  if (parts[8].matched) hour = hour % 12 + (parts[8] == "p" ? 12 : 0);
  return fmt::format("{}-{:02}-{:02} {:02}:{}:00", parts.str(5), month - kMonths.begin() + 1,
                     std::stoi(parts.str(2) + parts.str(3)), hour, parts.str(7));
}

// `NAME - TIME` or `NAME - TIME - FILE`. A name may hold ` - ` too, and a group's a year. So the
// time is the first later part that reads as one or, in another language, the first with a year.
std::optional<EntryName> with_dashed_time(const std::string& rest) {
  static const std::regex kYear(R"(\d{4})");
  static const std::regex kExtension(R"(\.[A-Za-z0-9]*[A-Za-z]$)");
  std::optional<EntryName> first_with_year;
  for (std::size_t dash = rest.find(kDash, 1); dash != std::string::npos;) {
    const std::size_t start = dash + kDash.size();
    const std::size_t next = rest.find(kDash, start);
    const std::string time = rest.substr(start, next - start);
    EntryName read{.sender = {.name = tidy(rest.substr(0, dash))},
                   .file = next == std::string::npos ? "" : rest.substr(next + kDash.size()),
                   .arrival = {.time = brightspace_time(time)}};
    if (!read.arrival.time.empty()) return read;
    if (!first_with_year && std::regex_search(time, kYear) &&
        !std::regex_search(time, kExtension)) {
      first_with_year = std::move(read);
    }
    dash = next;
  }
  return first_with_year;
}

// `ID_GIVEN_FAMILY_TIME_FILE`, or `FAMILY-GIVEN-TIME.cu`, which has lost the file's own name.
std::optional<EntryName> with_joined_time(const std::string& rest) {
  static const std::regex kJoined(
      R"((?:([^_ ]*\d[^_ ]*)_)?((?:(?! - ).)+?)[_-]((?:[a-z]+\.? \d\d?|\d\d? [a-z]+\.?),? \d{4},? )"
      R"(\d\d?[:_]?\d\d(?:[^\w.]{0,3}[ap]m)?)(_?)([\s\S]*))",
      std::regex::icase);
  std::smatch parts;
  if (!matches(rest, parts, kJoined)) return std::nullopt;
  const bool has_own_name = parts.length(4) > 0 || parts.length(5) == 0;
  return EntryName{
      .sender = {.name = tidy(join(split(parts.str(2), '_'), " ")), .alias = tidy(parts.str(1))},
      .file = has_own_name ? parts.str(5) : rest,
      .arrival = {.time = brightspace_time(parts[3])}};
}

// `NAME - FILE`
std::optional<EntryName> without_time(const std::string& rest) {
  const std::size_t dash = rest.find(kDash, 1);
  if (dash == std::string::npos) return std::nullopt;
  return EntryName{.sender = {.name = tidy(rest.substr(0, dash))},
                   .file = rest.substr(dash + kDash.size())};
}

}  // namespace

std::vector<EntryName> read_canvas_name(const std::string& name) {
  std::vector<EntryName> readings;
  if (name.size() > kLongestEntryName) return readings;
  const Words fields = split(name, '_');
  for (std::ptrdiff_t at = 1; at + 1 < std::ssize(fields); ++at) {
    if (auto reading = canvas_reading(fields, at)) readings.push_back(std::move(*reading));
  }
  // A short number before two long ones is more likely the end of a name such as `team_7`.
  std::stable_partition(readings.begin(), readings.end(), [](const EntryName& reading) {
    return reading.sender.id.size() > 2 ||
           reading.sender.id.size() + 1 >= std::to_string(reading.arrival.upload).size();
  });
  return readings;
}

// Those who are in no group hand in as `Default group`, which has no number.
std::optional<EntryName> read_moodle_name(const std::string& name) {
  static const std::regex kName(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_([\s\S]*))?)");
  std::smatch parts;
  if (!matches(name, parts, kName)) return std::nullopt;
  const std::string sender = tidy(parts.str(1));
  return EntryName{.sender = {.id = parts[2].matched ? parts.str(2) : sender, .name = sender},
                   .file = parts[3]};
}

std::optional<EntryName> read_blackboard_name(const std::string& name) {
  static const std::regex kName(
      R"((.*?_.*?)_[^_]+_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:\.txt|_([\s\S]+)))");
  std::smatch parts;
  if (!matches(name, parts, kName)) return std::nullopt;
  const std::string time =
      fmt::format("{} {}:{}:{}", parts.str(2), parts.str(3), parts.str(4), parts.str(5));
  return EntryName{.sender = {.id = parts[1]}, .file = parts[6], .arrival = {.time = time}};
}

std::optional<EntryName> read_brightspace_name(const std::string& name) {
  static const std::regex kName(R"((\d+)-(\d+) - ([\s\S]+))");
  std::smatch parts;
  if (!matches(name, parts, kName)) return std::nullopt;
  for (const auto reading : {with_joined_time, with_dashed_time, without_time}) {
    std::optional<EntryName> read = reading(parts[3]);
    if (!read) continue;
    read->sender.id = parts[1];
    read->assignment = parts[2];
    return read;
  }
  return std::nullopt;
}

bool fits_canvas_name(std::string_view written, std::string_view person) {
  std::string a = squash(written);
  std::string b = squash(person);
  std::ranges::sort(a);
  std::ranges::sort(b);
  return a == b;
}

}  // namespace cdplab::lms
