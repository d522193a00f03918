#include "compile/lean_nvcc.hpp"

#include <algorithm>

#include "base/code_tokens.hpp"
#include "compile/tool_exit.hpp"

namespace cdplab::compile {
namespace {

bool has_token(const Unit& unit, std::string_view token) {
  const auto has_it = [&](const std::string& text) {
    return std::ranges::count(code_tokens(text), token) != 0;
  };
  return has_it(unit.text) || std::ranges::any_of(unit.headers, has_it, &Header::text);
}

/// Other sources reach nvcc mostly because they have an error, and would then be compiled twice.
bool may_be_lean(const Unit& unit) {
  return (unit.has_host_entry || has_token(unit, "cooperative_groups")) && !has_token(unit, "std");
}

}  // namespace

Finished run_nvcc_on(const Unit& unit, const Workshop& workshop,
                     std::vector<std::string> arguments) {
  workshop.put(kSourceName, unit.text);
  for (const Header& header : unit.headers) workshop.put(header.name, header.text);
  const Command whole = workshop.toolkit.nvcc_command(arguments, workshop.folder);
  if (!may_be_lean(unit)) return workshop.run(whole);
  arguments.insert(arguments.end(), kLeanFlags.begin(), kLeanFlags.end());
  Finished lean = workshop.run(workshop.toolkit.nvcc_command(arguments, workshop.folder));
  if (lean.exit.succeeded() || limit_reached(lean, workshop.limits)) return lean;
  return workshop.run(whole);
}

}  // namespace cdplab::compile
