#include "compile/nvrtc.hpp"

#include <fcntl.h>

#include "base/errors.hpp"
#include "base/library.hpp"
#include "base/parts.hpp"
#include "compile/limits.hpp"
#include "compile/prelude.hpp"

namespace cdplab::compile {
namespace {

/// A fresh process now and then gives back whatever memory the library has kept.
constexpr int kSourcesPerWorker = 200;

/// A request is the source, the kind of build, and then each header's name and text.
std::string encode_unit(const Unit& unit) {
  std::vector<std::string> parts = {unit.text, unit.optimized ? "optimized" : "debug"};
  for (const auto headers : {unit.headers, std::span(stand_in_headers())}) {
    for (const Header& header : headers) parts.insert(parts.end(), {header.name, header.text});
  }
  return join_parts(parts);
}

/// From 12.9 on, NVRTC starts the GPU's driver, to keep a cache of its own in the user's home.
bool has_own_cache(const Library& nvrtc) {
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
  if (has_own_cache(nvrtc)) options.emplace_back("--no-cache");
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
std::string compile_in_worker(const Library& nvrtc, const std::vector<std::string>& request) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (std::size_t i = 2; i < request.size(); i += 2) {
    names.push_back(request[i].c_str());
    texts.push_back(request[i + 1].c_str());
  }
  const std::vector<std::string> options = nvrtc_options(nvrtc, request[1] == "optimized");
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

void serve_sources(Channel& channel, const Toolkit& toolkit, const Sandbox& sandbox) {
  // A source may include /dev/stdin, and a crash prints.
  const int nothing = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
  std::filesystem::current_path("/");  // Away from the user's own headers.
  try {
    const Library nvrtc(toolkit.nvrtc);
    // First, since it reads what is in use from /proc, which Landlock hides.
    limit_from_now({.memory_bytes = kNvrtcLimits.memory_bytes});
    sandbox.enter();
    while (const auto request = channel.receive()) {
      limit_from_now({.cpu_seconds = kNvrtcLimits.cpu_seconds});
      channel.send(compile_in_worker(nvrtc, split_parts(*request)));
    }
  } catch (const CannotJudge& error) {
    channel.send(join_parts({"", error.what()}));
  }
}

}  // namespace

Build Nvrtc::compile(const Unit& unit) {
  if (toolkit_.nvrtc.empty()) return {.log = "libnvrtc.so was not found"};
  if (!sandbox_.can_be_entered()) return {.log = "NVRTC cannot run in this sandbox"};
  if (!worker_ || compiled_by_worker_ == kSourcesPerWorker) {
    worker_ = std::make_unique<Worker>(
        [this](Channel& channel) { serve_sources(channel, toolkit_, sandbox_); });
    compiled_by_worker_ = 0;
  }
  ++compiled_by_worker_;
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
