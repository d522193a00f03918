/// @file
/// The Linux kernel's way for a process to give up access to files.
#pragma once

#include <filesystem>
#include <span>

namespace cdplab::compile {

/// The version of the kernel's interface, or 0 if it has none.
[[nodiscard]] int landlock_version();

/// From now on, this thread and what it starts can read and run only what lies under @p readable,
/// and write only to /dev/null and under @p writable. Paths that do not exist are skipped. Where
/// the kernel can, it also denies TCP, and signals to other processes. Threads that already run are
/// not bound.
/// @throws CannotJudge if the kernel cannot do it.
void enter_landlock(std::span<const std::filesystem::path> readable,
                    const std::filesystem::path& writable);

}  // namespace cdplab::compile
