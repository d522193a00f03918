/// @file
/// A CardSession on NVIDIA's driver, which is loaded at run time.
#pragma once

#include <memory>

#include "execute/gpu/card_session.hpp"

namespace cdplab::gpu {

/// A process that has called this must not fork.
/// @throws CannotJudge, saying why there is no card to use.
[[nodiscard]] std::unique_ptr<CardSession> open_driver_session();

}  // namespace cdplab::gpu
