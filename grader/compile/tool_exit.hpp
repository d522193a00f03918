/// @file
/// Tells from how nvcc ended whether a limit stopped it, and whose fault that is.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/process.hpp"

namespace cdplab::compile {

/// The line of a tool's log that best says what went wrong.
[[nodiscard]] std::string last_words(std::string_view log);

/// The limit that the source took a failed run to, such as `64 MiB of output`, if any.
/// @throws CannotJudge if the machine stopped it: by a kill, a fault of a disk, or a lower limit.
[[nodiscard]] std::optional<std::string> limit_reached(const Finished& run,
                                                       const ProcessLimits& limits);

}  // namespace cdplab::compile
