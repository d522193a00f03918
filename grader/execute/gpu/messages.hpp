/// @file
/// Jobs and their outcomes as bytes, on the way to and from the worker.
#pragma once

#include <string>
#include <string_view>

#include "execute/gpu/card_session.hpp"

namespace cdplab::gpu {

/// Only what a GPU needs of it.
[[nodiscard]] std::string encode_job(const Job& job);
[[nodiscard]] Job decode_job(std::string_view bytes);

[[nodiscard]] std::string encode_outcome(const Outcome& outcome);
[[nodiscard]] Outcome decode_outcome(std::string_view bytes);

}  // namespace cdplab::gpu
