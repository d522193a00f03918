#include "compile/nvrtc.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include "base/errors.hpp"
#include "base/library.hpp"
#include "base/parts.hpp"
#include "compile/limits.hpp"
#include "compile/prelude.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

/// A fresh process now and then gives back whatever memory the library has kept.
constexpr int kSourcesPerWorker = 200;
/// Precompiling the built-in headers takes as long as a source, and halves the time of each later
/// one. So the first worker, which is enough for one check, does without.
constexpr int kSourcesOfFirstWorker = 4;

/// A request is the source, the kind of build, and then each header's name and text.
std::string encode_unit(const Unit& unit) {
  std::vector<std::string> parts = {unit.text, unit.optimized ? "optimized" : "debug"};
  for (const auto headers : {unit.headers, std::span(stand_in_headers())}) {
    for (const Header& header : headers) parts.insert(parts.end(), {header.name, header.text});
  }
  return join_parts(parts);
}

/// From 12.9 on, NVRTC can precompile headers. It also starts the GPU's driver, to keep a cache of
/// its own in the user's home.
bool is_recent(const Library& nvrtc) {
  int major = 0;
  int minor = 0;
  nvrtc.call("nvrtcVersion", &major, &minor);
  return std::pair(major, minor) >= std::pair(12, 9);
}

/// There is no include path, so a source that uses CCCL goes to nvcc at once. Under NVRTC those
/// headers take about as long, and give `int64_t` another type.
std::vector<std::string> nvrtc_options(const Library& nvrtc, bool optimized) {
  std::vector<std::string> options = {
      "-rdc=true",    kArchitectureFlag,     kLanguageFlag,
      kSubscriptFlag, "--no-source-include", std::string("--pre-include=") + kPreludeName};
  options.emplace_back(optimized ? "-lineinfo" : "-G");
  if (is_recent(nvrtc)) options.emplace_back("--no-cache");
  return options;
}

/// @param getter Such as `nvrtcGetPTX`, which has a twin that ends in `Size`.
std::string fetch_text(const Library& nvrtc, void* program, const std::string& getter) {
  std::size_t size = 0;
  if (nvrtc.call((getter + "Size").c_str(), program, &size) != 0 || size == 0) return "";
  std::string text(size, '\0');
  nvrtc.call(getter.c_str(), program, text.data());
  text.resize(std::min(text.find('\0'), size));
  return text;
}

/// The reply is the PTX and the log.
/// @param debug_options Added unless the build is optimised.
std::string compile_in_worker(const Library& nvrtc, const std::vector<std::string>& request,
                              const std::vector<std::string>& debug_options) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (std::size_t i = 2; i < request.size(); i += 2) {
    names.push_back(request[i].c_str());
    texts.push_back(request[i + 1].c_str());
  }
  const bool is_optimized = request[1] == "optimized";
  std::vector<std::string> options = nvrtc_options(nvrtc, is_optimized);
  if (!is_optimized) options.insert(options.end(), debug_options.begin(), debug_options.end());
  std::vector<const char*> flags;
  flags.reserve(options.size());
  for (const std::string& option : options) flags.push_back(option.c_str());

  void* program = nullptr;
  nvrtc.call("nvrtcCreateProgram", &program, request[0].c_str(), kSourceName, int(names.size()),
             texts.data(), names.data());
  const bool accepted =
      nvrtc.call("nvrtcCompileProgram", program, int(flags.size()), flags.data()) == 0;
  std::string reply = join_parts({accepted ? fetch_text(nvrtc, program, "nvrtcGetPTX") : "",
                                  fetch_text(nvrtc, program, "nvrtcGetProgramLog")});
  nvrtc.call("nvrtcDestroyProgram", &program);
  return reply;
}

/// The result moves into memory, so that a killed process leaves no large file.
/// @return The options that use it; none if it cannot be made.
std::vector<std::string> precompile_headers(const Library& nvrtc, const fs::path& scratch) {
  constexpr std::size_t kHeapBytes = 32 * kMebibyte;  // Four times what the headers take.
  if (scratch.empty() || !is_recent(nvrtc)) return {};
  setenv("TMPDIR", scratch.c_str(), 1);  // With these headers, each build makes a file there.
  nvrtc.call("nvrtcSetPCHHeapSize", kHeapBytes);
  const fs::path made = scratch / "headers.pch";
  std::ignore = compile_in_worker(nvrtc, split_parts(encode_unit({.text = "static_assert(true);"})),
                                  {"--create-pch=" + made.string()});
  const std::string kept = fmt::format("/proc/self/fd/{}", memfd_create("headers", 0));
  std::error_code failed;
  const bool is_kept = copy_file(made, kept, fs::copy_options::overwrite_existing, failed);
  remove(made, failed);
  if (!is_kept) return {};
  return {"--use-pch=" + kept, "--pch-messages=false"};
}

/// @param scratch An empty folder, if the headers are to be precompiled.
void serve_sources(Channel& channel, const Toolkit& toolkit, const Sandbox& sandbox,
                   const fs::path& scratch) {
  // A source may include /dev/stdin, and a crash prints.
  const int nothing = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
  fs::current_path("/");  // Away from the user's own headers.
  try {
    const Library nvrtc(toolkit.nvrtc);
    const std::vector<std::string> debug_options = precompile_headers(nvrtc, scratch);
    // First, since it reads what is in use from /proc, which Landlock hides.
    limit_from_now({.memory_bytes = kNvrtcLimits.memory_bytes});
    sandbox.enter(scratch);
    while (const auto request = channel.receive()) {
      limit_from_now({.cpu_seconds = kNvrtcLimits.cpu_seconds});
      channel.send(compile_in_worker(nvrtc, split_parts(*request), debug_options));
    }
  } catch (const CannotJudge& error) {
    channel.send(join_parts({"", error.what()}));
  }
}

}  // namespace

Build Nvrtc::compile(const Unit& unit) {
  if (toolkit_.nvrtc.empty()) return {.log = "libnvrtc.so was not found"};
  if (!sandbox_.can_be_entered()) return {.log = "NVRTC cannot run in this sandbox"};
  if (!worker_ || compiled_ % kSourcesPerWorker == kSourcesOfFirstWorker) {
    worker_.reset();
    const fs::path scratch =
        compiled_ < kSourcesOfFirstWorker ? fs::path() : scratch_.emplace().path();
    worker_ = std::make_unique<Worker>(
        [&](Channel& channel) { serve_sources(channel, toolkit_, sandbox_, scratch); });
  }
  ++compiled_;
  if (const auto reply = worker_->ask(encode_unit(unit), kToolTimeout)) {
    const std::vector<std::string> parts = split_parts(*reply);
    return {.ptx = parts.at(0), .log = parts.at(1)};
  }
  const Exit exit = worker_->stop();
  worker_.reset();
  if (exit.timed_out) throw CannotJudge("the compiler stalled without using the processor");
  return {.log = "NVRTC " + exit.describe()};
}

}  // namespace cdplab::compile
