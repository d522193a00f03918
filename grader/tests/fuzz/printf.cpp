// Formats of device printf: what they read and write is bounded, and the rest stays as written.
#include <algorithm>

#include "sim/runtime/printf_format.hpp"
#include "target.hpp"

namespace cdplab::sim {
namespace {

using fuzz::require;

/// Takes its values from the format's own bytes, so that the fuzzer steers both.
class BytesAsArguments : public PrintfArguments {
 public:
  explicit BytesAsArguments(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t next(unsigned bytes) override {
    require(bytes == 4 || bytes == 8, "an argument has 4 or 8 bytes");
    ++taken;
    std::uint64_t value = 0;
    for (; bytes > 0 && !bytes_.empty(); --bytes, bytes_.remove_suffix(1)) {
      value = value << 8 | std::uint8_t(bytes_.back());
    }
    return value;
  }

  std::string text_at(std::uint64_t address, std::size_t longest) override {
    require(address != 0, "a null pointer is not followed");
    return std::string("%n%s%n").substr(0, longest);
  }

  int taken = 0;

 private:
  std::string_view bytes_;
};

void check_format(std::string_view bytes) {
  constexpr std::size_t kWidestConversion = 65'535 + 320;
  const std::string_view format = bytes.substr(0, bytes.find('\0'));
  BytesAsArguments arguments(bytes);
  const Formatted formatted = format_printf(format, arguments);
  require(formatted.arguments == arguments.taken && arguments.taken <= 32,
          "it counts what it takes, which is 32 arguments at most");
  require(formatted.text.size() <= format.size() + arguments.taken * kWidestConversion,
          "a conversion has a bounded width");
  require(formatted.text.starts_with(format.substr(0, format.find('%'))), "plain text stays");
  require(formatted.text.find(formatted.unknown) != std::string::npos,
          "an unknown conversion stays as written");
}

const fuzz::Target kPrintfTarget("printf", check_format);

}  // namespace
}  // namespace cdplab::sim
