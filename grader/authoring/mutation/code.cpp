#include "authoring/mutation/code.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include "base/code_tokens.hpp"

namespace cdplab::authoring::mutation {
namespace {

/// code_tokens() gives an operator's characters one by one.
std::vector<std::string_view> with_whole_operators(std::string_view source) {
  static constexpr auto kOperators = std::to_array<std::string_view>(
      {"<<<", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
       "++",  "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::"});
  std::vector<std::string_view> tokens;
  for (const std::string_view token : code_tokens(source)) {
    const std::string_view joined =
        tokens.empty() ? "" : std::string_view(tokens.back().begin(), token.end());
    if (std::ranges::count(kOperators, joined) > 0) {
      tokens.back() = joined;
    } else {
      tokens.push_back(token);
    }
  }
  return tokens;
}

}  // namespace

Code::Code(std::string_view source) : source_(source) {
  int line = 1;
  int directive_line = 0;
  const char* counted = source.data();
  for (const std::string_view token : with_whole_operators(source)) {
    line += int(std::count(counted, token.data(), '\n'));
    counted = token.data();
    if (token == "#") directive_line = std::max(directive_line, line);
    if (line > directive_line) {
      tokens_.push_back(token);
      lines_.push_back(line);
    } else if (token == "\\") {
      directive_line = line + 1;
    }
  }
  pair_brackets();
  for (std::size_t at = 0; at < size();) {
    const bool opens_function = is(at, {"{"}) && is(at - 1, {")", "const", "noexcept"});
    if (opens_function) read_block(at);
    at = opens_function ? after(at) : at + 1;
  }
}

void Code::pair_brackets() {
  partners_.resize(size());
  std::iota(partners_.begin(), partners_.end(), 0);
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < size(); ++at) {
    if (is(at, {"(", "[", "{", "<<<"})) open.push_back(at);
    if (is(at, {"<"}) && is_name(at - 1)) pair_angle(at);
    if (open.empty() || !(is(open.back(), {"<<<"}) ? is(at, {">>>"}) : is(at, {")", "]", "}"}))) {
      continue;
    }
    std::swap(partners_[at], partners_[open.back()]);
    open.pop_back();
  }
}

void Code::pair_angle(std::size_t open) {
  std::size_t at = open + 1;
  while (is(at, {",", "::", "*"}) ||
         (at < size() && (is_name(at) || std::isdigit(std::uint8_t(tokens_[at][0])) != 0))) {
    ++at;
  }
  if (is(at, {">"})) std::swap(partners_[at], partners_[open]);
}

void Code::read_block(std::size_t open) {
  Block block;
  const Span body = inside(open);
  for (std::size_t at = body.begin; at < body.end; at = block.back().end) {
    block.push_back({at, std::min(read_statement(at), body.end)});
  }
  blocks_.push_back(std::move(block));
}

std::size_t Code::read_statement(std::size_t at) {
  if (is(at, {"{"})) {
    read_block(at);
    return after(at);
  }
  if (is(at, {"if", "for", "while", "switch"})) {
    const std::size_t end = read_statement(after(at + (is(at + 1, {"constexpr"}) ? 2 : 1)));
    return is(at, {"if"}) && is(end, {"else"}) ? read_statement(end + 1) : end;
  }
  const std::string_view last = is(at, {"case", "default"}) ? ":" : ";";
  if (is(at, {"do"})) at = read_statement(at + 1);
  while (at < size() && tokens_[at] != last) at = after(at);
  return at + 1;
}

std::string_view Code::operator[](std::size_t at) const { return at < size() ? tokens_[at] : ""; }

bool Code::is(std::size_t at, std::initializer_list<std::string_view> any_of) const {
  return std::ranges::find(any_of, (*this)[at]) != any_of.end();
}

bool Code::is_name(std::size_t at) const {
  return at < size() && (std::isalpha(std::uint8_t(tokens_[at][0])) != 0 || tokens_[at][0] == '_');
}

bool Code::is_angle(std::size_t at) const { return is(at, {"<", ">"}) && partners_[at] != at; }

std::size_t Code::after(std::size_t at) const {
  return (at < size() ? std::max(at, partners_[at]) : at) + 1;
}

std::vector<Span> Code::split(Span span, std::string_view separator) const {
  std::vector<Span> parts = {span};
  for (std::size_t at = span.begin; at < span.end; at = after(at)) {
    if (tokens_[at] != separator) continue;
    parts.back().end = at;
    parts.push_back({at + 1, span.end});
  }
  return parts;
}

std::vector<std::size_t> Code::declared_by(Span statement) const {
  if (is(statement.begin, {"return", "delete", "goto", "case", "do"})) return {};
  std::vector<std::size_t> names;
  for (const Span part : split(statement, ",")) {
    std::size_t end = part.begin;
    while (is_name(end) || is(end, {"::", "*", "&"}) || is_angle(end)) end = after(end);
    const bool has_type = end > part.begin + 1 && is_name(part.begin) && !is(end - 2, {"::"});
    if (!is_name(end - 1) || (names.empty() && !has_type)) break;
    names.push_back(end - 1);
  }
  return names;
}

bool Code::is_spaced(std::size_t at) const {
  return at > 0 && at < size() && tokens_[at - 1].end() != tokens_[at].begin();
}

std::string Code::text(Span span) const {
  std::string text;
  for (std::size_t at = span.begin; at < span.end; ++at) {
    if (at > span.begin && is_spaced(at)) text += ' ';
    text += tokens_[at];
  }
  return text;
}

std::string Code::replaced(Span span, std::string_view by) const {
  std::string source(source_.begin(), tokens_[span.begin].begin());
  // The spaces keep the new text from joining a neighbour into another token.
  return source.append(" ").append(by).append(" ").append(tokens_[span.end - 1].end(),
                                                          source_.end());
}

}  // namespace cdplab::authoring::mutation
