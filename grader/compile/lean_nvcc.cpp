#include "compile/lean_nvcc.hpp"

#include <algorithm>

#include "base/code_tokens.hpp"
#include "compile/nvcc_fallback.hpp"
#include "compile/text.hpp"
#include "compile/tool_exit.hpp"

namespace cdplab::compile {
namespace {

bool holds_for_any_file(const Unit& unit, bool (*holds)(std::string_view)) {
  return holds(unit.text) || std::ranges::any_of(unit.headers, holds, &Header::text);
}

bool names_library(std::string_view text) {
  return std::ranges::any_of(code_tokens(text), [](std::string_view token) {
    return token == "std" || token == "thrust" || token == "cub" || token == "cooperative_groups";
  });
}

/// Such as `tex2D` or `surfCubemapread`.
bool may_be_texture_function(std::string_view token) {
  constexpr std::array kStarts = {"tex1D",  "tex2D",  "tex3D",  "texCubemap",
                                  "surf1D", "surf2D", "surf3D", "surfCubemap"};
  return std::ranges::any_of(kStarts, [&](const char* start) { return token.starts_with(start); });
}

/// Other sources that name a library reach nvcc mostly because they have an error, and would then
/// be compiled twice.
bool may_be_lean(const Unit& unit) {
  const auto has_groups = [](std::string_view text) {
    return contains(text, "cooperative_groups");
  };
  return (unit.has_host_entry || holds_for_any_file(unit, has_groups) ||
          !holds_for_any_file(unit, names_library)) &&
         !holds_for_any_file(unit, may_clash_with_library);
}

bool may_miss_library(const Unit& unit, const Finished& refusal) {
  return holds_for_any_file(unit, names_library) || contains(refusal.err, "/include/");
}

}  // namespace

bool may_clash_with_library(std::string_view text) {
  const std::vector<std::string_view> tokens = code_tokens(text);
  const auto names_cuda = [](std::string_view token, std::string_view next) {
    return token == "cuda" && next != ".";  // That is <cuda.h>.
  };
  return depends_on_compiler(text) || std::ranges::any_of(tokens, may_be_texture_function) ||
         std::ranges::adjacent_find(tokens, names_cuda) != tokens.end();
}

Finished run_nvcc_on(const Unit& unit, const Workshop& workshop,
                     std::vector<std::string> arguments) {
  workshop.put(kSourceName, unit.text);
  for (const Header& header : unit.headers) workshop.put(header.name, header.text);
  const Command whole = workshop.toolkit.nvcc_command(arguments, workshop.folder);
  if (!may_be_lean(unit)) return workshop.run(whole);
  arguments.insert(arguments.end(), kLeanFlags.begin(), kLeanFlags.end());
  Finished lean = workshop.run(workshop.toolkit.nvcc_command(arguments, workshop.folder));
  if (lean.exit.succeeded() || limit_reached(lean, workshop.limits)) return lean;
  return may_miss_library(unit, lean) ? workshop.run(whole) : lean;
}

}  // namespace cdplab::compile
