#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "report/html/data.hpp"

namespace cdplab::report::html {
namespace {

/// The elements of an array that the page gets.
struct ElementWindow {
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] bool holds(std::size_t element) const {
    return element >= first && element - first < count;
  }
};

std::size_t element_count(const Array& array) { return array.bytes.size() / array.element_bytes; }

std::span<const std::uint32_t> wrong_in(const grade::ScheduleRun& run, std::size_t array) {
  if (array >= run.wrong_elements.size()) return {};
  return run.wrong_elements[array];
}

bool is_pictured(const grade::Result& result, const course::Parameter& parameter) {
  return std::ranges::any_of(result.views, [&](const course::View& view) {
    return std::ranges::any_of(view, [&](const auto& entry) {
      return entry.first != "kind" && entry.second == parameter.name;
    });
  });
}

/// Of a long array, the part with the first wrong element.
ElementWindow window_of(const grade::Result& result, const grade::CaseDetail& detail,
                        const course::Parameter& parameter, const Caps& caps) {
  const std::size_t size = element_count(detail.job.arrays[parameter.array]);
  if (is_pictured(result, parameter)) return {.first = 0, .count = size};
  const auto wrong = wrong_in(detail.runs[detail.shown], parameter.array);
  const std::size_t first = wrong.empty() ? 0 : wrong.front() / caps.elements * caps.elements;
  return {.first = first, .count = std::min(caps.elements, size - std::min(size, first))};
}

/// `0*3 7` for 0, 0, 0, 7. Pictures and fresh arrays are mostly repeats.
std::string pack_words(const std::vector<std::string>& words) {
  std::string packed;
  for (auto word = words.begin(); word != words.end();) {
    const auto next = std::find_if(word, words.end(), [&](const auto& w) { return w != *word; });
    packed += (packed.empty() ? "" : " ") + *word;
    if (next - word > 1) packed += fmt::format("*{}", next - word);
    word = next;
  }
  return packed;
}

/// A number without a value is `?`, and a struct is `{1,2.5}`.
std::string element_text(const ArrayResult& array, const course::ElementType& type,
                         std::size_t element) {
  std::string text;
  for (std::size_t field = 0; field < type.fields.size(); ++field) {
    const std::size_t number = element * type.fields.size() + field;
    if (field > 0) text += ',';
    text += std::ranges::binary_search(array.uninitialized, number)
                ? "?"
                : type.text_at(array.bytes, number);
  }
  return type.is_number() ? text : "{" + text + "}";
}

std::string pack_values(const ArrayResult& array, const course::ElementType& type,
                        const ElementWindow& window) {
  std::vector<std::string> words(window.count, "?");
  const std::size_t end = std::min(window.first + window.count, array.bytes.size() / type.bytes);
  for (std::size_t i = window.first; i < end; ++i)
    words[i - window.first] = element_text(array, type, i);
  return pack_words(words);
}

std::string pack_values(const std::vector<ArrayResult>& arrays, const course::Parameter& parameter,
                        const ElementWindow& window) {
  const ArrayResult none;
  return pack_values(parameter.array < arrays.size() ? arrays[parameter.array] : none,
                     parameter.element, window);
}

/// Each element's last writer as `grid:block`, and the whole story of as many as the cap allows.
void add_writes(Json& data, const Run& run, const course::Parameter& parameter,
                const ElementWindow& window, std::span<const std::uint32_t> wrong,
                const Caps& caps) {
  std::vector<std::vector<const ArrayAccess*>> writes(window.count);
  for (const ArrayAccess& access : run.accesses) {
    if (access.is_write && access.array == parameter.array && window.holds(access.element)) {
      writes[access.element - window.first].push_back(&access);
    }
  }

  std::vector<std::string> writers(window.count, "-");
  std::vector<std::size_t> told;
  for (std::size_t i = 0; i < window.count; ++i) {
    if (writes[i].empty()) continue;
    const ThreadRef& last = writes[i].back()->thread;
    writers[i] = fmt::format("{}:{}", grid_number(last.grid), last.block);
    told.push_back(i);
  }
  data["writers"] = pack_words(writers);

  std::stable_partition(told.begin(), told.end(), [&](std::size_t i) {
    return std::ranges::binary_search(wrong, window.first + i);
  });
  Json rows = Json::array();
  for (const std::size_t i : told) {
    if (rows.size() + writes[i].size() > caps.writes) continue;
    for (const ArrayAccess* write : writes[i]) {
      Json row =
          Json::array({write->element,
                       parameter.element.is_number() ? parameter.type.text_of(write->value) : "",
                       grid_number(write->thread.grid), write->thread.block, write->thread.thread,
                       write->site});
      // One assignment of a struct is a write for each member.
      if (parameter.element.is_number() || rows.empty() || rows.back() != row) {
        rows.push_back(std::move(row));
      }
    }
  }
  data["writes"] = std::move(rows);
}

Json array_outcome_data(const grade::CaseDetail& detail, const grade::ScheduleRun& run,
                        const course::Parameter& parameter, const ElementWindow& window,
                        const Caps& caps) {
  const auto wrong = wrong_in(run, parameter.array);
  std::vector<std::string> marks(window.count, "0");
  for (const std::uint32_t element : wrong) {
    if (window.holds(element)) marks[element - window.first] = "1";
  }
  Json data = {{"wrong", pack_words(marks)}, {"wrongCount", wrong.size()}};
  const std::string values = pack_values(run.run.arrays, parameter, window);
  if (values != pack_values(detail.expected.arrays, parameter, window)) data["values"] = values;
  add_writes(data, run.run, parameter, window, wrong, caps);
  return data;
}

Json array_setting_data(const grade::Result& result, const grade::CaseDetail& detail,
                        const course::Parameter& parameter, const ElementWindow& window) {
  const Array& array = detail.job.arrays[parameter.array];
  Json data = {{"name", parameter.name},
               {"size", element_count(array)},
               {"first", window.first},
               {"readOnly", parameter.is_read_only},
               {"traced", array.trace != Trace::kNone}};
  if (std::ranges::count(result.uncompared_arrays, parameter.name) > 0) data["uncompared"] = true;
  for (const course::Field& field : parameter.element.fields) {
    if (!field.name.empty()) data["members"].push_back(field.name);
  }
  const std::string expected = pack_values(detail.expected.arrays, parameter, window);
  const std::string input = pack_values(ArrayResult{array.initialized ? array.bytes : Bytes{}},
                                        parameter.element, window);
  data["expected"] = expected;
  if (input != expected) data["input"] = input;
  return data;
}

}  // namespace

Json case_data(const grade::Result& result, const grade::CaseDetail& detail, const Caps& caps) {
  const auto& lines = detail.expected.lines;
  const auto drawn_lines = std::span(lines).first(std::min(lines.size(), caps.lines));
  Json data = {{"scalars", Json::object()},
               {"arrays", Json::array()},
               {"lines", std::vector(drawn_lines.begin(), drawn_lines.end())},
               {"lineCount", lines.size()},
               {"scheduleCount", detail.runs.size()},
               {"runs", Json::array()}};
  for (std::size_t i = 0; i < result.parameters.size(); ++i) {
    const course::Parameter& parameter = result.parameters[i];
    if (parameter.is_array) {
      const ElementWindow window = window_of(result, detail, parameter, caps);
      data["arrays"].push_back(array_setting_data(result, detail, parameter, window));
    } else if (const auto* bytes = std::get_if<Bytes>(&detail.job.arguments.at(i))) {
      data["scalars"][parameter.name] = element_text({*bytes}, parameter.element, 0);
    }
  }
  return data;
}

Json case_run_data(const grade::Result& result, const grade::CaseDetail& detail,
                   const grade::ScheduleRun& run, const Caps& caps) {
  Json data = run_data(run.run, caps);
  data["arrays"] = Json::array();
  for (const course::Parameter& parameter : result.parameters) {
    if (!parameter.is_array) continue;
    const ElementWindow window = window_of(result, detail, parameter, caps);
    data["arrays"].push_back(array_outcome_data(detail, run, parameter, window, caps));
  }
  for (const course::View& view : result.views) {
    data["pictures"].push_back(picture_data(result, view, detail.job, run.run, caps));
  }
  return data;
}

}  // namespace cdplab::report::html
