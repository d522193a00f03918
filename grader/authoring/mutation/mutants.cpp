#include "authoring/mutation/mutants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "authoring/mutation/edits.hpp"
#include "base/code_tokens.hpp"
#include "base/hash.hpp"
#include "compile/source.hpp"

namespace cdplab::authoring::mutation {
namespace {

/// A long span is known by its beginning.
std::string abridged(const Code& code, Span span) {
  constexpr std::size_t kMostTokens = 12;
  if (span.end - span.begin <= kMostTokens) return code.text(span);
  return code.text({span.begin, span.begin + kMostTokens}) + " ...";
}

std::string change_of(const Code& code, const Edit& edit) {
  if (edit.second != 0) {
    return fmt::format("{} <=> {}", abridged(code, {edit.span.begin, edit.second}),
                       abridged(code, {edit.second, edit.span.end}));
  }
  const std::string& by = edit.shown.empty() ? edit.by : edit.shown;
  return fmt::format("{} => {}", abridged(code, edit.span), by.empty() ? "nothing" : by);
}

std::string name_of(const Code& code, const Edit& edit) {
  const Span span = edit.span;
  Span line = span;
  while (line.begin > 0 && code.line_of(line.begin - 1) == code.line_of(span.begin)) --line.begin;
  while (line.end < code.size() && code.line_of(line.end) == code.line_of(span.end - 1)) ++line.end;
  const auto gap = [&](std::size_t at, std::size_t edge) {
    return at != edge && code.is_spaced(at) ? " " : "";
  };
  return fmt::format("{}{}[[{}]]{}{}", code.text({line.begin, span.begin}),
                     gap(span.begin, line.begin), change_of(code, edit), gap(span.end, line.end),
                     code.text({span.end, line.end}));
}

std::string spaced_tokens(std::string_view source) {
  return fmt::format("{}", fmt::join(code_tokens(source), " "));
}

}  // namespace

std::vector<Mutant> mutants_of(std::string_view source) {
  const std::string text = compile::source_text(source);
  const Code code(text);
  Edits edits;
  add_token_edits(code, edits);
  add_statement_edits(code, edits);
  add_launch_edits(code, edits);
  std::erase_if(edits, [](const Edit& edit) { return edit.span.begin >= edit.span.end; });
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });

  std::vector<Mutant> mutants;
  std::set<std::string> known = {spaced_tokens(text)};
  std::map<std::string, int> uses;
  for (const Edit& edit : edits) {
    Mutant mutant{name_of(code, edit), code.line_of(edit.span.begin),
                  code.replaced(edit.span, edit.by)};
    if (!known.insert(spaced_tokens(mutant.source)).second) continue;
    if (const int use = ++uses[mutant.name]; use > 1) mutant.name += fmt::format(" #{}", use);
    mutants.push_back(std::move(mutant));
  }
  return mutants;
}

std::vector<Mutant> sample_of(std::vector<Mutant> mutants, std::size_t count) {
  if (mutants.size() <= count) return mutants;
  std::vector<std::string> lots;
  lots.reserve(mutants.size());
  for (const Mutant& mutant : mutants) lots.push_back(sha256(mutant.name));
  std::ranges::sort(lots);
  std::erase_if(mutants, [&](const Mutant& mutant) { return sha256(mutant.name) >= lots[count]; });
  return mutants;
}

}  // namespace cdplab::authoring::mutation
