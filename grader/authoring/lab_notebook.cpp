#include "authoring/lab_notebook.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/shell.hpp"
#include "compile/source.hpp"
#include "report/json.hpp"

namespace cdplab::authoring {
namespace {

class Cells {
 public:
  void add_text(const std::string& text) {
    if (text.find_first_not_of(" \n") != std::string::npos) add("markdown", text);
  }
  void add_code(const std::string& code) {
    report::Json& cell = add("code", code);
    cell["execution_count"] = nullptr;
    cell["outputs"] = report::Json::array();
  }
  [[nodiscard]] const report::Json& list() const { return cells_; }

 private:
  report::Json& add(const char* type, const std::string& text) {
    cells_.push_back({{"cell_type", type},
                      {"id", fmt::format("cell-{}", cells_.size() + 1)},
                      {"metadata", report::Json::object()},
                      {"source", text.substr(0, text.find_last_not_of('\n') + 1)}});
    return cells_.back();
  }

  report::Json cells_ = report::Json::array();
};

}  // namespace

std::string lab_notebook(const course::Lab& lab, const std::string& lesson,
                         const std::string& package) {
  // The site's note of where a listing comes from would hide its language from Jupyter.
  static const std::regex kListingSource(R"((\n```\w+) file=\S+)");
  const std::string text = std::regex_replace(compile::source_text(lesson), kListingSource, "$1");
  const std::size_t split = std::min(text.find("\n## Run it"), text.size());

  Cells cells;
  cells.add_text(text.substr(0, split));
  cells.add_text(fmt::format(
      "## Your answer\n\nRun the next cell once. Then fill in the cell after it, which stands for "
      "`{}.cu`, and run it to check it. Where the lesson has `./cdplab`, write `%%cdplab` at the "
      "top of that cell. To hand in, save this notebook.",
      lab.name));
  cells.add_code((package.empty() ? "" : "%pip install --quiet " + shell_word(package) + "\n") +
                 "%load_ext cdplab");
  cells.add_code(
      fmt::format("%%cdplab check {}\n{}", lab.name, compile::source_text(lab.skeleton)));
  cells.add_code("%cdplab hint " + lab.name);
  cells.add_text(text.substr(split));
  const report::Json kernel = {
      {"name", "python3"}, {"display_name", "Python 3"}, {"language", "python"}};
  return report::dump({{"cells", cells.list()},
                       {"metadata", {{"kernelspec", kernel}}},
                       {"nbformat", 4},
                       {"nbformat_minor", 5}});
}

}  // namespace cdplab::authoring
