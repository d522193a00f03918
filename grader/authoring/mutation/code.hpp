/// @file
/// A source's tokens, brackets and statements: as much of its syntax as mutating it needs.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab::authoring::mutation {

/// The tokens from `begin` up to, but without, `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The statements that stand directly between one pair of braces.
using Block = std::vector<Span>;

/// It knows no types, and leaves out preprocessor lines. A wrong guess costs no more than a mutant
/// that does not compile.
class Code {
 public:
  /// @param source Must outlive this.
  explicit Code(std::string_view source);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// Empty for an index that is out of range, so that a caller may look around freely.
  [[nodiscard]] std::string_view operator[](std::size_t at) const;
  [[nodiscard]] bool is(std::size_t at, std::initializer_list<std::string_view> any_of) const;
  [[nodiscard]] bool is_name(std::size_t at) const;
  /// Whether it is a bracket of a template's arguments, and so compares nothing.
  [[nodiscard]] bool is_angle(std::size_t at) const;
  /// The next token, or the one after the closing bracket if this one opens.
  [[nodiscard]] std::size_t after(std::size_t at) const;
  /// What the bracket at @p open encloses.
  [[nodiscard]] Span inside(std::size_t open) const { return {open + 1, after(open) - 1}; }
  /// Cuts at each @p separator that no bracket encloses.
  [[nodiscard]] std::vector<Span> split(Span span, std::string_view separator) const;

  /// Those of all functions, inner ones included.
  [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
  /// The tokens that a statement declares; none unless it is a declaration.
  [[nodiscard]] std::vector<std::size_t> declared_by(Span statement) const;

  [[nodiscard]] int line_of(std::size_t at) const { return lines_[at]; }
  /// On one line and without comments.
  [[nodiscard]] std::string text(Span span) const;
  /// Whether a space or a comment comes before this token.
  [[nodiscard]] bool is_spaced(std::size_t at) const;
  /// The whole source, with other text for the tokens of @p span, which must not be empty.
  [[nodiscard]] std::string replaced(Span span, std::string_view by) const;

 private:
  void pair_brackets();
  void pair_angle(std::size_t open);
  void read_block(std::size_t open);
  /// @return Where it ends.
  std::size_t read_statement(std::size_t at);

  std::string_view source_;
  std::vector<std::string_view> tokens_;
  std::vector<int> lines_;
  std::vector<std::size_t> partners_;  ///< Of a bracket, the other one; of any other token, itself.
  std::vector<Block> blocks_;
};

}  // namespace cdplab::authoring::mutation
