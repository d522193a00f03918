/// @file
/// A check that is written in Lua.
#pragma once

#include <memory>
#include <string>

#include "grade/check.hpp"
#include "script/source.hpp"

namespace cdplab::grade {

/// A lab's scripts, compiled once for all its rules and runs.
using RuleScripts = std::shared_ptr<const script::Modules>;

[[nodiscard]] RuleScripts compile_scripts(const course::Lab& lab);

/// A script that fails, here or when it judges, throws CannotJudge with its file and line.
/// @throws InputError for a mistake in @p settings.
[[nodiscard]] std::unique_ptr<Check> make_rule_check(const std::string& name, RuleScripts scripts,
                                                     const course::Settings& settings,
                                                     const course::Lab& lab);

}  // namespace cdplab::grade
