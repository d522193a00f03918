// Each folder of grader/ includes only from those that grader/meson.build lists before it.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace cdplab {
namespace {

using Names = std::vector<std::string>;

const std::filesystem::path kRoot = CDPLAB_SOURCE_DIR;

/// Of each line that starts with @p lead, what follows up to one of @p ends.
Names words_after(const std::string& text, const std::string& lead, const char* ends) {
  Names words;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(lead)) continue;
    words.push_back(line.substr(lead.size(), line.find_first_of(ends, lead.size()) - lead.size()));
  }
  return words;
}

Names folders_in_order() {
  Names folders = words_after(read_file(kRoot / "grader/meson.build"), "subdir('", "/'");
  folders.erase(std::unique(folders.begin(), folders.end()), folders.end());
  return folders;
}

/// A path that starts with no listed folder, such as `../cli/x.hpp`, is forbidden too.
Names forbidden_includes(const std::string& source, const std::string& folder, const Names& order) {
  const auto allowed_end = std::ranges::find(order, folder) + 1;
  Names paths = words_after(source, "#include \"", "\"");
  std::erase_if(paths, [&](const std::string& path) {
    return std::find(order.begin(), allowed_end, path.substr(0, path.find('/'))) != allowed_end;
  });
  return paths;
}

TEST(Layers, AnIncludeFromALaterFolderIsFound) {
  const std::string source =
      "#include <vector>\n#include \"low/a.hpp\"\n#include \"middle/part/b.hpp\"\n"
      "#include \"high/c.hpp\"\n#include \"../high/d.hpp\"\n";
  EXPECT_EQ(forbidden_includes(source, "middle", {"low", "middle", "high"}),
            (Names{"high/c.hpp", "../high/d.hpp"}));
}

TEST(Layers, DependenciesRunOneWay) {
  const Names order = folders_in_order();
  std::size_t sources = 0;
  for (const std::string& folder : order) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(kRoot / "grader" / folder)) {
      const std::filesystem::path& file = entry.path();
      if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
      ++sources;
      EXPECT_EQ(forbidden_includes(read_file(file), folder, order), Names()) << file;
    }
  }
  EXPECT_GT(sources, order.size());
}

TEST(Layers, TheManualListsTheSameFolders) {
  EXPECT_EQ(words_after(read_file(kRoot / "docs/architecture.md"), "| `", "`"), folders_in_order());
}

}  // namespace
}  // namespace cdplab
