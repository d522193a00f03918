#include <fmt/core.h>

#include <algorithm>

#include "authoring/mutation/edits.hpp"

namespace cdplab::authoring::mutation {
namespace {

template <typename Test>
bool has_token(const Code& code, Span span, const Test& test) {
  for (std::size_t at = span.begin; at < span.end; ++at) {
    if (test(code[at])) return true;
  }
  return false;
}

bool is_launch_token(std::string_view token) {
  return token == "<<<" || token == "cudaGraphLaunch";
}

/// Whether what stands before it may mean something else after it.
bool is_ordering_token(std::string_view token) {
  return is_launch_token(token) || token.starts_with("__sync") ||
         token.starts_with("__threadfence") || token == "cudaEventRecord" ||
         token == "cudaStreamWaitEvent" || token == "free" || token == "delete";
}

bool is_compound(const Code& code, Span statement) {
  return code.is(statement.begin, {"{", "if", "for", "while", "do", "switch"});
}

void drop_or_repeat(const Code& code, Span statement, Edits& edits) {
  if (const auto names = code.declared_by(statement); !names.empty()) {
    // `int sum = 0;` loses its value.
    const Span value = {names.front() + 1, statement.end - 1};
    const bool needs_value = has_token(code, {statement.begin, value.begin}, [](auto token) {
      return token == "const" || token == "constexpr" || token == "auto" || token == "&";
    });
    if (!needs_value && code.is(value.begin, {"="}) && value.end == value.begin + 2)
      edits.push_back({value, ""});
    return;
  }
  if (code.is(statement.begin, {"if", "case", "default", ";"})) return;
  edits.push_back({statement, ""});
  if (!is_compound(code, statement) && has_token(code, statement, is_launch_token)) {
    edits.push_back({statement, fmt::format("{0} {0}", code.text(statement)), "twice"});
  }
}

void move_past(const Code& code, Span first, Span second, Edits& edits) {
  if (!has_token(code, {first.begin, second.end}, is_ordering_token)) return;
  const bool is_needed = std::ranges::any_of(code.declared_by(first), [&](std::size_t name) {
    return has_token(code, second, [&](auto token) { return token == code[name]; });
  });
  // Declaring a variable sooner changes nothing.
  if (is_needed || (!code.declared_by(second).empty() && code.split(second, "=").size() == 1)) {
    return;
  }
  edits.push_back({{first.begin, second.end},
                   fmt::format("{} {}", code.text(second), code.text(first)),
                   "",
                   second.begin});
}

/// Each term of `a && b` is a guard of its own.
void drop_terms(const Code& code, Span condition, Edits& edits) {
  std::vector<Span> terms = code.split(condition, "||");
  if (terms.size() == 1) terms = code.split(condition, "&&");
  if (terms.size() == 1) return;
  edits.push_back({{terms[0].begin, terms[1].begin}, ""});
  for (std::size_t term = 1; term < terms.size(); ++term) {
    edits.push_back({{terms[term - 1].end, terms[term].end}, ""});
  }
}

void change_guard(const Code& code, std::size_t at, Edits& edits) {
  if (!code.is(at, {"if", "while"}) || !code.is(at + 1, {"("})) return;
  const Span condition = code.inside(at + 1);
  if (condition.begin >= condition.end) return;
  drop_terms(code, condition, edits);
  if (code.is(at, {"while"})) return;
  edits.push_back({condition, "true"});
  edits.push_back({condition, "false"});
  edits.push_back({condition, fmt::format("!({})", code.text(condition)), "the opposite"});
}

}  // namespace

void add_statement_edits(const Code& code, Edits& edits) {
  for (const Block& block : code.blocks()) {
    for (std::size_t index = 0; index < block.size(); ++index) {
      drop_or_repeat(code, block[index], edits);
      if (index > 0) move_past(code, block[index - 1], block[index], edits);
    }
  }
  for (std::size_t at = 0; at < code.size(); ++at) change_guard(code, at, edits);
}

}  // namespace cdplab::authoring::mutation
