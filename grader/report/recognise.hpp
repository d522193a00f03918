/// @file
/// Knows cdplab's pages and reports again, so that they may be written anew; see base/output.hpp.
#pragma once

#include <string_view>

namespace cdplab::report {

[[nodiscard]] inline bool is_page(std::string_view text) {
  return text.starts_with("<!DOCTYPE html>") &&
         text.substr(0, text.find("<style>")).find("\n<title>cdplab ") != text.npos &&
         text.find(R"(<script id="data" type="application/json">)") != text.npos;
}

/// What `--report` writes: dump() of an object that starts with `format`, and has `findings`.
[[nodiscard]] inline bool is_report(std::string_view text) {
  return text.starts_with("{\n  \"format\": 1,\n") &&
         text.find("\n  \"findings\": [") != text.npos && text.ends_with("\n}\n");
}

}  // namespace cdplab::report
