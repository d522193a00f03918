/// @file
/// `block-lines`: each block prints one line, with an id of its own, that says who launched it.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grade/checks/output_matching.hpp"

namespace cdplab::grade {
namespace {

using BlockKey = std::pair<GridIndex, std::uint32_t>;

/// The first number of a line, with its sign and without leading zeros; `ID` if it has none.
std::string first_number(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t start = text.find_first_of(kDigits);
  if (start == std::string_view::npos) return "ID";
  std::string_view digits = text.substr(start, text.find_first_not_of(kDigits, start) - start);
  while (digits.size() > 1 && digits.front() == '0') digits.remove_prefix(1);
  return (start > 0 && text[start - 1] == '-' ? "-" : "") + std::string(digits);
}

/// The ids that blocks have claimed so far.
struct ClaimedIds {
  std::map<BlockKey, std::string> by_block;
  std::map<std::string, Line> lines;
};

class BlockLinesCheck : public Check {
 public:
  explicit BlockLinesCheck(const course::Settings& settings) {
    settings.allow_only({"host_line", "child_line", "indent"});
    host_line_ = format_setting(settings, "host_line", 1);
    child_line_ = format_setting(settings, "child_line", 3);
    indent_ = settings.text("indent", "");
  }

  [[nodiscard]] std::string criterion() const override { return course::kResultCriterion; }
  [[nodiscard]] bool judges_output() const override { return true; }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const std::vector<Line>& lines = evidence.lines;
    if (auto unended = find_unended_line(evidence, lines)) return {*unended};
    std::map<BlockKey, std::vector<Line>> by_block;
    for (const Line& line : lines) {
      by_block[{line.call->thread.grid, line.call->thread.block}].push_back(line);
    }

    ClaimedIds ids;  // Parents come first, so a child finds its parent's id here.
    for (GridIndex grid = 0; grid < evidence.run.grids.size(); ++grid) {
      for (std::uint32_t block = 0; block < evidence.run.grids[grid].grid.volume(); ++block) {
        const std::vector<Line>& printed = by_block[{grid, block}];
        if (printed.size() != 1) return {not_one_line(evidence, {grid, block}, printed)};
        if (auto wrong = judge_line(evidence, printed.front(), ids)) return {*wrong};
      }
    }
    if (lines.size() == evidence.expected.lines.size()) return {};
    return {
        {.kind = Kind::kWrongOutput,
         .message = fmt::format("the output has {}, and should have {}: one for each block of "
                                "the whole tree",
                                count_of(lines.size(), "line"), evidence.expected.lines.size())}};
  }

  [[nodiscard]] Findings judge_on_card(const Evidence& evidence) const override {
    std::multiset<std::string> printed;
    std::multiset<std::string> wanted;
    for (const Line& line : evidence.lines) printed.insert(without_numbers(line.text));
    for (const std::string& line : evidence.expected.lines) wanted.insert(without_numbers(line));
    if (printed == wanted) return {};
    return {{.kind = Kind::kWrongOutput,
             .message = fmt::format("its {} are not the {} expected, even with the ids left out",
                                    count_of(printed.size(), "line"), wanted.size())}};
  }

 private:
  static Finding not_one_line(const Evidence& evidence, BlockKey block,
                              const std::vector<Line>& printed) {
    const Grid& grid = evidence.run.grids[block.first];
    const std::string message = fmt::format(
        "block {} of a grid at depth {} prints {}, and should print one",
        describe_index(block.second, grid.grid), grid.depth, count_of(printed.size(), "line"));
    if (printed.empty()) return {.kind = Kind::kWrongOutput, .message = message};

    const std::set<std::string> forms = forms_of(evidence.expected.lines);
    const auto is_known = [&](const Line& line) {
      return forms.contains(without_numbers(line.text));
    };
    const auto stray = std::ranges::find_if_not(printed, is_known);
    if (stray != printed.end() && std::ranges::any_of(printed, is_known)) {
      return debugging_line(evidence, *stray);
    }
    Finding finding = at_line(evidence, printed[1], message);
    finding.notes.insert(finding.notes.begin(),
                         {" first " + quote(printed[0].text), "second " + quote(printed[1].text)});
    return finding;
  }

  std::optional<Finding> judge_line(const Evidence& evidence, const Line& line,
                                    ClaimedIds& ids) const {
    const ThreadRef& by = line.call->thread;
    const std::string id = first_number(line.text);
    const std::string wanted = true_line(evidence.run.grids[by.grid], id, ids);
    if (line.text != wanted) {
      const bool same_form = without_numbers(line.text) == without_numbers(wanted);
      Finding finding =
          at_line(evidence, line,
                  same_form ? "a line does not describe the launch that really happened"
                            : "a line is not in the expected form");
      finding.notes.insert(finding.notes.begin(),
                           {"expected " + quote(wanted), "     got " + quote(line.text)});
      return finding;
    }
    if (id.front() == '-' || id == "ID") {
      return at_line(evidence, line, fmt::format("a block has the id {}; ids start at 0", id));
    }
    if (const auto [other, is_new] = ids.lines.emplace(id, line); !is_new) {
      Finding finding = at_line(evidence, line, fmt::format("two blocks have the id {}", id));
      evidence.point(finding, other->second.call->site, other->second.call->thread, "has it too");
      finding.notes.insert(finding.notes.begin(), {"one prints   " + quote(other->second.text),
                                                   "the other    " + quote(line.text)});
      return finding;
    }
    ids.by_block[{by.grid, by.block}] = id;
    return std::nullopt;
  }

  [[nodiscard]] std::string true_line(const Grid& grid, const std::string& id,
                                      const ClaimedIds& ids) const {
    const ThreadRef& by = grid.launcher;
    if (by.grid == kHost) return fill_format(host_line_, {id});
    std::string line;
    for (std::uint32_t level = 0; level < grid.depth; ++level) line += indent_;
    return line + fill_format(child_line_, {id, std::to_string(by.thread),
                                            ids.by_block.at({by.grid, by.block})});
  }

  std::string host_line_;
  std::string child_line_;
  std::string indent_;
};

}  // namespace

std::unique_ptr<Check> make_block_lines_check(const course::Settings& settings,
                                              const course::Lab& /*lab*/) {
  return std::make_unique<BlockLinesCheck>(settings);
}

}  // namespace cdplab::grade
