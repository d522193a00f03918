/// @file
/// A Card whose CardSession lives in a worker process, which is replaced when it is spoilt.
#pragma once

#include <functional>
#include <memory>

#include "base/child.hpp"
#include "execute/gpu/card.hpp"
#include "execute/gpu/card_session.hpp"

namespace cdplab::gpu {

/// Called in each new worker. It throws CannotJudge to say why there is no card.
using SessionMaker = std::function<std::unique_ptr<CardSession>()>;

[[nodiscard]] Opened open_worker_card(const SessionMaker& make_session, Timeout job_timeout);

}  // namespace cdplab::gpu
