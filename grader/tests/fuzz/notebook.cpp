// Notebooks: the answers come in order, under names that are no paths, or it is refused.
#include "lms/notebook.hpp"

#include "base/errors.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using cdplab::fuzz::require;
  try {
    int last = 0;
    for (const auto& cell : cdplab::lms::answers_in_notebook(cdplab::fuzz::as_text(data, size))) {
      require(cell.number > last, "cells come in order");
      require(cell.file_name.find('/') == std::string::npos, "a cell's name is no path");
      last = cell.number;
    }
    require(last > 0, "a notebook without an answer is refused");
  } catch (const cdplab::InputError&) {
    return 0;
  }
  return 0;
}
