/// @file
/// Where the CUDA Toolkit and its host compiler are on this machine.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/process.hpp"

namespace cdplab::compile {

/// The oldest GPUs that every supported toolkit builds for, and the language of all device code.
inline constexpr const char* kArchitectureFlag = "-arch=compute_75";
inline constexpr const char* kLanguageFlag = "-std=c++20";
/// A constant index past an array. PTX no longer shows which array was meant, so no run can tell.
inline constexpr const char* kSubscriptFlag = "--diag-warn=175";

/// Paths are absolute. A piece that is missing has an empty one.
struct Toolkit {
  std::filesystem::path root;
  std::filesystem::path nvcc;
  std::filesystem::path nvrtc;           ///< The shared library.
  std::filesystem::path device_runtime;  ///< `libcudadevrt.a`.
  std::filesystem::path host_compiler;
  std::vector<std::filesystem::path> include_folders;  ///< The first has `cuda_runtime.h`.

  /// Runs nvcc with these arguments, our host compiler and plain English messages, and without
  /// the user's `NVCC_*` flags. Temporary files go to @p folder, where it runs.
  /// @throws CannotJudge, with the remedy, if nvcc or the host compiler is missing.
  [[nodiscard]] Command nvcc_command(const std::vector<std::string>& arguments,
                                     const std::filesystem::path& folder) const;

  /// Such as `13.0.88`. This runs nvcc.
  /// @throws CannotJudge if that fails.
  [[nodiscard]] std::string version() const;

  /// Changes when a compiler is replaced. It runs nothing, so it suits cache keys.
  [[nodiscard]] std::string fingerprint() const;
};

/// The toolkit whose `bin/nvcc` is in @p root, in NVIDIA's, conda's or Debian's layout.
[[nodiscard]] Toolkit toolkit_in(const std::filesystem::path& root);

/// The one that `CDPLAB_CUDA` names; else the first in this program's conda environment, or under
/// `CUDA_HOME`, `CUDA_PATH`, `PATH`, the prefix of this program, or `/usr/local/cuda`.
[[nodiscard]] Toolkit find_toolkit();

}  // namespace cdplab::compile
