#include "debug/dap/framing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/errors.hpp"

namespace cdplab::debug::dap {

std::optional<std::string> MessageReader::next() {
  constexpr std::string_view kBlankLine = "\r\n\r\n";
  constexpr std::string_view kField = "content-length:";
  std::string header = buffer_.substr(0, kLongestHeader);
  const std::size_t end = header.find(kBlankLine);
  if (end == std::string::npos && header.size() < kLongestHeader) return std::nullopt;
  header.resize(std::min(end, header.size()));
  for (char& letter : header) letter = char(std::tolower(static_cast<unsigned char>(letter)));

  const std::size_t field = header.find(kField);
  const std::size_t digits =
      field == std::string::npos ? field : header.find_first_not_of(' ', field + kField.size());
  std::size_t length = 0;
  if (end == std::string::npos || digits == std::string::npos ||
      std::from_chars(&header[digits], header.data() + header.size(), length).ec != std::errc{} ||
      length > kLongestBody) {
    throw InputError(fmt::format(
        "--dap expects the Debug Adapter Protocol: a Content-Length of at most {}, then JSON",
        kLongestBody));
  }
  const std::size_t start = end + kBlankLine.size();
  if (buffer_.size() < start + length) return std::nullopt;
  std::string body = buffer_.substr(start, length);
  buffer_.erase(0, start + length);
  return body;
}

std::string frame_message(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace cdplab::debug::dap
