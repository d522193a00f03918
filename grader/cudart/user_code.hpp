/// @file
/// Finds the user's own lines on the stack. A line is an instruction's address before loading.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "execute/host/wire.hpp"

namespace cdplab::cudart {

/// A lab's answer is loaded from an open file, by this name. Without one, the user's code is in the
/// executable.
void set_answer_name(int descriptor);
[[nodiscard]] const char* answer_name();

void add_user_code(std::span<const wire::Range> ranges);

/// Where the user's code has been loaded.
[[nodiscard]] std::uint64_t program_start();

/// The line of the call that returns to an address; 0 if that is not the user's.
[[nodiscard]] std::uint64_t line_before(const void* return_address);

/// The innermost one on this thread's stack; 0 if there is none.
[[nodiscard]] std::uint64_t current_line();

/// As current_line(), but with no walk of the stack if the user's own code made this call.
[[nodiscard]] std::uint64_t calling_line(const void* return_address);

/// The frame on this thread's stack that holds an address.
[[nodiscard]] std::optional<wire::Location> frame_at(std::uint64_t address);

}  // namespace cdplab::cudart
