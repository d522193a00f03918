/// @file
/// What several commands need: the options that they share, and how they show paths.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/output.hpp"
#include "cli/command.hpp"
#include "cli/workspace.hpp"
#include "compile/compiler.hpp"
#include "course/course.hpp"
#include "execute/gpu/card.hpp"
#include "report/terminal.hpp"

namespace cdplab::cli {

/// Those that `--labs A,B` names, or else all.
[[nodiscard]] std::vector<course::Lab> chosen_labs(const course::Course& course,
                                                   const Arguments& arguments);

/// No sandbox, and the user's cache folder unless `--no-cache` was given.
[[nodiscard]] compile::Options compile_options(const Arguments& arguments);

/// For grade::Options::card, following `--gpu`. The card is opened when first asked for.
/// @throws CannotJudge at once for `--gpu=on` without a usable card.
[[nodiscard]] std::function<gpu::Card*()> card_source(const Arguments& arguments);

/// A path as messages show it: relative, if it lies in the current folder.
[[nodiscard]] std::string display_path(const std::filesystem::path& path);

/// The page of that name under `docs/`, as messages show it.
[[nodiscard]] std::string manual_page(const std::filesystem::path& name);

/// The file that @p option names, or nothing if it was not given. All else on the command line
/// counts as an input, as @p more_inputs do.
/// @throws InputError, before any long work, if writing it would destroy something.
[[nodiscard]] std::optional<OutputFile> output_file(const Arguments& arguments, const char* option,
                                                    Recogniser is_ours,
                                                    InputPaths more_inputs = {});

/// The variables that choose the compilers, of those that are set, for a later run to repeat.
[[nodiscard]] std::map<std::string, std::string> compiler_variables();

/// The style of a stream, pointing to the finding pages as seen from the current folder.
[[nodiscard]] report::Style terminal_style(std::FILE* stream);

/// See execute::show_status_on(). It does nothing unless standard error is a terminal.
void show_status_when_slow();

/// `--gpu auto|on|off`
[[nodiscard]] Option gpu_option();
/// `--brief`
[[nodiscard]] Option brief_option();
/// `--no-cache`
[[nodiscard]] Option no_cache_option();

}  // namespace cdplab::cli
