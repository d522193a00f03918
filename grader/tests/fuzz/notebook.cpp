// Notebooks: the answers come in order, under names that are no paths, or it is refused.
#include "lms/notebook.hpp"

#include "base/errors.hpp"
#include "target.hpp"

namespace cdplab::lms {
namespace {

void try_notebook(std::string_view input) {
  using fuzz::require;
  try {
    int last = 0;
    for (const auto& cell : answers_in_notebook(input)) {
      require(cell.number > last, "cells come in order");
      require(cell.file_name.find('/') == std::string::npos, "a cell's name is no path");
      last = cell.number;
    }
    require(last > 0, "a notebook without an answer is refused");
  } catch (const InputError&) {
    return;
  }
}

const fuzz::Target kNotebookTarget("notebook", try_notebook);

}  // namespace
}  // namespace cdplab::lms
