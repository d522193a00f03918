#include "compile/toolkit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/installation.hpp"
#include "compile/limits.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

#ifdef __aarch64__
constexpr const char* kProcessor = "aarch64";
constexpr const char* kCudaTarget = "targets/sbsa-linux";
#else
constexpr const char* kProcessor = "x86_64";
constexpr const char* kCudaTarget = "targets/x86_64-linux";
#endif

/// Of the toolkit that pyproject.toml asks for.
constexpr int kWheelMajor = 13;

/// With links resolved; empty if there is no such file.
fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

fs::path first_existing(const std::vector<fs::path>& candidates) {
  const auto found = std::ranges::find_if(
      candidates, [](const fs::path& path) { return !real_path(path).empty(); });
  return found == candidates.end() ? fs::path() : *found;
}

/// NVIDIA's wheels have a library only under a name with its version.
fs::path find_library(const fs::path& root, const char* name) {
  const std::string debian = fmt::format("{}-linux-gnu", kProcessor);
  return real_path(first_existing({root / kCudaTarget / "lib" / name, root / "lib64" / name,
                                   root / "lib" / name, root / "lib" / debian / name,
                                   root / "lib" / fmt::format("{}.{}", name, kWheelMajor)}));
}

fs::path prefix_of(const fs::path& program) {
  return real_path(program).parent_path().parent_path();
}

fs::path find_host_compiler(const fs::path& root) {
  if (const std::string chosen = environment_variable("NVCC_CCBIN"); !chosen.empty()) {
    return first_existing({fs::absolute(chosen) / "g++", find_program(chosen).value_or(fs::path()),
                           fs::absolute(chosen)});
  }
  fs::path on_path = find_program("g++").value_or(fs::path());
  if (real_path(on_path).filename() == "ccache") on_path.clear();  // It needs a home folder.
  // conda and Debian each install a compiler that their nvcc accepts.
  const std::string from_conda = fmt::format("bin/{}-conda-linux-gnu-g++", kProcessor);
  return first_existing({root / from_conda, root / "lib/nvidia-cuda-toolkit/bin/g++",
                         prefix_of(program_file()) / from_conda, on_path, "/usr/bin/g++"});
}

}  // namespace

Command Toolkit::nvcc_command(const std::vector<std::string>& arguments,
                              const fs::path& folder) const {
  if (nvcc.empty()) {
    throw CannotJudge("the CUDA Toolkit's nvcc was not found; " + doctor_advice());
  }
  if (host_compiler.empty()) {
    throw CannotJudge("g++, which nvcc needs, was not found; " + doctor_advice());
  }
  Command command{.argv = {nvcc, "-ccbin", host_compiler},
                  .folder = folder,
                  .environment = {{"PATH", host_compiler.parent_path().string() + ":/usr/bin:/bin"},
                                  // A cluster's compiler modules find their libraries through it.
                                  {"LD_LIBRARY_PATH", environment_variable("LD_LIBRARY_PATH")},
                                  {"LC_ALL", "C"},
                                  {"TMPDIR", "."}},
                  .inherit_environment = false,
                  .timeout = kToolTimeout};
  // nvcc itself looks in lib64, which a wheel calls lib.
  if (!device_runtime.empty()) command.argv.push_back("-L" + device_runtime.parent_path().string());
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  return command;
}

std::string Toolkit::version() const {
  const Finished answer = run_program(nvcc_command({"--version"}, {}));
  const std::string_view number = between(answer.out, ", V", "\n");
  if (number.empty()) {
    throw CannotJudge(
        fmt::format("{} --version gave no version: it {}", nvcc.string(), answer.exit.describe()));
  }
  return std::string(number);
}

std::string Toolkit::fingerprint() const {
  std::vector<std::string> parts;
  for (const fs::path& tool : {nvcc, nvrtc, host_compiler}) {
    std::error_code ignored;
    parts.push_back(fmt::format("{} {} {}", real_path(tool).string(), fs::file_size(tool, ignored),
                                fs::last_write_time(tool, ignored).time_since_epoch().count()));
  }
  return sha256_of_parts(parts);
}

Toolkit toolkit_in(const fs::path& root) {
  Toolkit toolkit{.root = real_path(root)};
  toolkit.host_compiler = find_host_compiler(toolkit.root);
  if (toolkit.root.empty()) return toolkit;
  toolkit.nvcc = first_existing({toolkit.root / "bin/nvcc"});
  toolkit.nvrtc = find_library(toolkit.root, "libnvrtc.so");
  toolkit.device_runtime = find_library(toolkit.root, "libcudadevrt.a");
  const fs::path header = first_existing({toolkit.root / kCudaTarget / "include/cuda_runtime.h",
                                          toolkit.root / "include/cuda_runtime.h"});
  if (header.empty()) return toolkit;
  for (const fs::path& folder : {header.parent_path(), header.parent_path() / "cccl"}) {
    if (!real_path(folder).empty()) toolkit.include_folders.push_back(real_path(folder));
  }
  return toolkit;
}

Toolkit find_toolkit() {
  if (const std::string chosen = environment_variable("CDPLAB_CUDA"); !chosen.empty()) {
    return toolkit_in(chosen);
  }
  // conda or pip installed this program together with the toolkit that it was built for.
  const fs::path own = prefix_of(program_file());
  for (const fs::path& root : std::vector<fs::path>{
           exists(own / "conda-meta") ? own : "",
           own.parent_path().parent_path() / fmt::format("nvidia/cu{}", kWheelMajor),
           environment_variable("CUDA_HOME"), environment_variable("CUDA_PATH"),
           prefix_of(find_program("nvcc").value_or(fs::path())), own, "/usr/local/cuda"}) {
    if (!root.empty() && !real_path(root / "bin/nvcc").empty()) return toolkit_in(root);
  }
  return toolkit_in({});
}

}  // namespace cdplab::compile
