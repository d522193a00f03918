/// @file
/// Finds the answers in a Jupyter notebook.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab::lms {

/// With the pages that its cells have shown.
inline constexpr std::size_t kNotebookBytes = std::size_t{64} << 20;

/// A code cell that starts with `%%cdplab check LAB`, `%%cdplab profile LAB` or `%%writefile FILE`.
struct NotebookCell {
  int number = 0;         ///< Among all the cells, from 1.
  std::string file_name;  ///< `LAB.cu`, or that file's name.
  std::string source;     ///< The magic's line is left empty, so that lines keep their numbers.
};

[[nodiscard]] bool is_notebook_name(const std::filesystem::path& path);

/// @throws InputError if it is no notebook, or has no such cell.
[[nodiscard]] std::vector<NotebookCell> answers_in_notebook(std::string_view bytes);

}  // namespace cdplab::lms
