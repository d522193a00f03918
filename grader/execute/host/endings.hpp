/// @file
/// The words for each way in which host code can come to a bad end.
#pragma once

#include <optional>
#include <string>

#include "execute/host/session.hpp"

namespace cdplab::execute::host {

/// @param call The runtime call that was following a pointer for it; empty if none was.
[[nodiscard]] Finding explain_crash(Session& session, const wire::Request& crash,
                                    const std::string& call);

[[nodiscard]] Finding explain_forbidden_call(std::string_view name, const SourceLocation& where);

/// @param what Follows `host code`.
[[nodiscard]] Finding explain_limit(const std::string& what, const SourceLocation& where = {});

/// As a lab's entry returns: its caller waits only for the default stream.
[[nodiscard]] std::optional<Finding> explain_work_left_aside(Context& context);

/// For a lab's process that has ended without last words. Nothing if all is well.
/// @throws CannotJudge if something else has killed it.
[[nodiscard]] std::optional<Finding> explain_ending(const HostProcess& process, const Exit& exit,
                                                    bool has_returned,
                                                    const SourceLocation& exited_at,
                                                    const WorkLimits& limits);

}  // namespace cdplab::execute::host
