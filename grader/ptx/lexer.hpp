/// @file
/// Splits PTX text into tokens, one ahead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ptx/module.hpp"

namespace cdplab::ptx {

struct Token {
  /// A word keeps its dots (`ld.global.u32`); a directive is one dot and one name (`.reg`).
  enum class Sort { kEnd, kWord, kDirective, kNumber, kString, kMark };
  Sort sort = Sort::kEnd;
  std::string_view text;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) { advance(); }

  [[nodiscard]] const Token& peek() const { return next_; }
  [[nodiscard]] bool at(Token::Sort sort) const { return next_.sort == sort; }
  [[nodiscard]] bool at(std::string_view text) const { return next_.text == text; }

  /// How many bytes have been read.
  [[nodiscard]] std::size_t position() const { return position_; }

  /// Fails at the end of the text, so no loop over tokens can run on for ever.
  Token take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string_view word();

  /// A literal with an optional sign.
  Operand number();
  std::uint64_t integer();

  /// Drops raw text up to and including @p mark.
  void skip_past(char mark);

  /// Errors name this line of the user's source.
  void set_source_line(std::uint32_t line) { source_line_ = line; }
  [[noreturn]] void fail(std::string_view expected) const;

 private:
  void advance();
  void skip_blanks();
  [[nodiscard]] char char_at(std::size_t index) const {
    return index < text_.size() ? text_[index] : '\0';
  }
  [[nodiscard]] std::size_t end_of_word(std::size_t from) const;
  [[nodiscard]] std::size_t end_of_number(std::size_t from) const;

  std::string_view text_;
  std::size_t position_ = 0;
  std::uint32_t source_line_ = 0;
  Token next_;
};

}  // namespace cdplab::ptx
