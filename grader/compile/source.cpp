#include "compile/source.hpp"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <array>

#include "compile/limits.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

std::string_view other_format(std::string_view text) {
  struct Signature {
    std::string_view start;
    std::string_view format;
  };
  constexpr auto kSignatures = std::to_array<Signature>({
      {"%PDF", "a PDF document"},
      {"{\\rtf", "a rich text (RTF) document"},
      {"PK\3\4", "a zip archive or a word processor's document"},
      {"\177ELF", "a compiled program"},
      {"\211PNG", "a picture"},
      {"\377\330\377", "a picture"},
      {"<!DOCTYPE", "a web page"},
      {"<!doctype", "a web page"},
  });
  for (const Signature& signature : kSignatures) {
    if (text.starts_with(signature.start)) return signature.format;
  }
  const bool has_zeros = text.find('\0') != std::string_view::npos;
  return has_zeros ? "binary data, or text in UTF-32 or unmarked UTF-16" : "";
}

}  // namespace

std::string source_text(std::string_view bytes) {
  std::string decoded;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    icu::UnicodeString(bytes.data(), int(bytes.size()), "UTF-16").toUTF8String(decoded);
    bytes = decoded;
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes.substr(i, 2) != "\r\n") text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  return text;
}

std::optional<Finding> why_not_source(std::string_view text, const std::string& display_name) {
  if (const std::string_view format = other_format(text); !format.empty()) {
    return Finding{.kind = Kind::kCompileError,
                   .message = fmt::format("{} is not source code: it is {}", display_name, format),
                   .fix = "save the code itself from a code editor, as plain text in UTF-8."};
  }
  if (text.size() > kSourceBytes) {
    return Finding{.kind = Kind::kCompileError,
                   .message = fmt::format("{} is too large: the limit for a source is {} MiB",
                                          display_name, kSourceBytes / kMebibyte),
                   .fix = "keep only your own code in it. The lab supplies the data."};
  }
  return std::nullopt;
}

}  // namespace cdplab::compile
