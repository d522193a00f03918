/// @file
/// Lets processes take turns at changing a file.
#pragma once

#include <fcntl.h>
#include <sys/file.h>

#include <filesystem>

#include "base/descriptor.hpp"

namespace cdplab {

/// Waits for the lock of that name, which lasts as long as the result. Where the file cannot be
/// made, or its file system has no locks, the caller goes on without one.
[[nodiscard]] inline Descriptor wait_for_lock(const std::filesystem::path& file) {
  std::error_code ignored;
  create_directories(file.parent_path(), ignored);
  Descriptor lock(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  flock(lock.number(), LOCK_EX);
  return lock;
}

}  // namespace cdplab
