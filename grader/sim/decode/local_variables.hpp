/// @file
/// Tells a function's local variables apart, although the compiler packs them into one array.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ptx/module.hpp"
#include "sim/code.hpp"

namespace cdplab::sim {

/// The register that only ever holds the generic address of the array of local variables.
struct FramePointer {
  std::uint32_t index = 0;     ///< Of the register.
  std::uint32_t variable = 0;  ///< The array, as an index into ptx::Function::variables.
};

/// Unoptimised code opens with `mov %SPL, depot; cvta.local %SP, %SPL`, and then uses `[%SP + n]`.
[[nodiscard]] std::optional<FramePointer> find_frame_pointer(const ptx::Function& source);

/// The compiler writes `add.u64 r, %SP, n` only for the start of a variable, never for a part.
/// @return That `n`, if this is such an instruction.
[[nodiscard]] std::optional<std::uint64_t> variable_taken_by(const ptx::Instruction& instruction,
                                                             const FramePointer& pointer);

/// The variables whose address is taken, by offset.
/// @param array Where the array of local variables lies in the frame.
[[nodiscard]] std::vector<FrameSpan> find_local_variables(const ptx::Function& source,
                                                          const FramePointer& pointer,
                                                          FrameSpan array);

/// @param variables As find_local_variables() gave them for @p array.
[[nodiscard]] LargeArrays find_large_arrays(const ptx::Function& source,
                                            const FramePointer& pointer, FrameSpan array,
                                            const std::vector<FrameSpan>& variables);

/// Gives each variable a window, with margins as wide as the slot allows. A frame that leaves no
/// room for them gets only its own.
[[nodiscard]] LocalWindows spread_out(std::vector<FrameSpan> variables, std::uint32_t frame_bytes);

}  // namespace cdplab::sim
