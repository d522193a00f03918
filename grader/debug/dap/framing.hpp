/// @file
/// How the Debug Adapter Protocol puts JSON on a stream: a `Content-Length` header, then the body.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cdplab::debug::dap {

class MessageReader {
 public:
  static constexpr std::size_t kLongestHeader = 1024;
  static constexpr std::size_t kLongestBody = std::size_t{1} << 20;

  void feed(std::string_view bytes) { buffer_ += bytes; }

  /// Nothing until a whole message has been fed.
  /// @throws InputError for a bad header, after which the stream cannot be followed.
  [[nodiscard]] std::optional<std::string> next();

 private:
  std::string buffer_;
};

[[nodiscard]] std::string frame_message(std::string_view body);

}  // namespace cdplab::debug::dap
