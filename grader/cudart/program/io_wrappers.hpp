/// @file
/// Lets a program read and write files through memory whose pages EarlyAccess has closed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cdplab::cudart {

/// A system call on closed pages fails without a trap, so the wrapper touches the buffer first.
/// @return C source that defines `__wrap_SYMBOL`; nothing if that function needs no wrapper.
[[nodiscard]] std::optional<std::string> io_wrapper(std::string_view symbol);

}  // namespace cdplab::cudart
