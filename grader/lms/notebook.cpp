#include "lms/notebook.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/errors.hpp"
#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

using NotebookJson = nlohmann::json;

/// Jupyter stores it as one text, or as a list of lines.
std::string cell_text(const NotebookJson& source) {
  if (source.is_string()) return source;
  std::string text;
  for (const NotebookJson& line : source) text += line.get<std::string>();
  return text;
}

/// Empty if the line is neither of the magics.
std::string file_named_by(const std::string& magic) {
  std::istringstream stream(magic);
  Words words;
  for (std::string word; stream >> word;) words.push_back(word);
  const auto last_part = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  if (words.size() == 2 && words[0] == "%%writefile") return last_part(words[1]);
  if (words.size() < 3 || words[0] != "%%cdplab" || words[2].starts_with('-')) return "";
  if (words[1] != "check" && words[1] != "profile") return "";
  return last_part(words[2]) + ".cu";
}

}  // namespace

bool is_notebook_name(const std::filesystem::path& path) {
  return ascii_lower(path.extension().string()) == ".ipynb";
}

std::vector<NotebookCell> answers_in_notebook(std::string_view bytes) try {
  // Outputs are most of a notebook, and nothing that is wanted lies deep.
  constexpr int kDeepest = 5;
  const auto is_wanted = [](int depth, NotebookJson::parse_event_t event,
                            const NotebookJson& parsed) {
    return depth < kDeepest && (event != NotebookJson::parse_event_t::key || parsed != "outputs");
  };
  const NotebookJson notebook = NotebookJson::parse(bytes, is_wanted);
  std::vector<NotebookCell> answers;
  int number = 0;
  for (const NotebookJson& cell : notebook.at("cells")) {
    ++number;
    if (cell.at("cell_type") != "code") continue;
    std::string text = cell_text(cell.at("source"));
    const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    const std::size_t length = std::min(text.find('\n', start), text.size()) - start;
    const std::string name = file_named_by(text.substr(start, length));
    if (!name.empty()) answers.push_back({number, name, std::move(text.erase(start, length))});
  }
  if (answers.empty())
    throw InputError("the notebook has no cell that starts with %%cdplab check LAB");
  return answers;
} catch (const NotebookJson::exception&) {
  throw InputError("the notebook is damaged, or is no Jupyter notebook");
}

}  // namespace cdplab::lms
