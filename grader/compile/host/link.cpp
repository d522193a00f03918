#include "compile/host/link.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "compile/host/debug_tables.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

constexpr const char* kProgramFile = "cdplab_program";
constexpr std::size_t kLargestBinary = std::size_t{1} << 30;

constexpr std::array<std::string_view, 14> kLibraryPrefixes = {
    "cuda",     "__cuda", "cublas", "cufft", "curand", "cusparse", "cusolver",
    "cutensor", "cudnn",  "nccl",   "nvrtc", "nvml",   "nvtx",     "npp"};

bool has_cuda_prefix(std::string_view name) {
  return std::ranges::any_of(kLibraryPrefixes,
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool is_from_cuda(std::string_view symbol) {
  const bool is_driver_call =
      symbol.starts_with("cu") && symbol.size() > 2 && std::isupper(symbol[2]) != 0;
  return (is_driver_call || has_cuda_prefix(symbol)) &&
         std::ranges::all_of(symbol, is_word_character);
}

using Symbols = std::set<std::string>;

Symbols symbols_of(const Workshop& workshop, std::vector<std::string> nm_arguments) {
  // With a format named, it loads no plugins, which takes twenty times as long as the listing.
  nm_arguments.insert(nm_arguments.end(), {"-P", "--target=elf64-little"});
  const std::string listing = workshop.host_tool_output(nm_arguments, "nm");
  Symbols symbols;
  for (const std::string_view line : split_lines(listing)) {
    symbols.emplace(line.substr(0, line.find(' ')));
  }
  return symbols;
}

// C source that announces the modules, and stands in for each CUDA function that the runtime lacks,
// so that only a call of one stops the run.
class Glue {
 public:
  explicit Glue(Symbols defined) : defined_(std::move(defined)) {}

  void add(const std::string& symbol, std::size_t module) {
    needs_openmp |= symbol.starts_with("omp_") || symbol.starts_with("GOMP_");
    if (!is_from_cuda(symbol) || !defined_.insert(symbol).second) return;
    if (symbol.starts_with("__cudaRegisterLinkedBinary")) {
      source += fmt::format("void {}(void* announce) {{ cdplab_register_module(announce, {}); }}\n",
                            symbol, module);
    } else if (symbol.ends_with("_ptsz") || symbol.ends_with("_ptds")) {
      const std::string plain = symbol.substr(0, symbol.rfind('_'));
      has_per_thread_streams = true;
      add(plain, module);
      source += fmt::format(
          "void {1}(void);\n"
          "static void* find_{0}(void) {{ return {1}; }}\n"
          "void {0}(void) __attribute__((ifunc(\"find_{0}\")));\n",
          symbol, plain);
    } else {
      // Weak, since a library of the user's own may have such a name.
      source +=
          fmt::format("__attribute__((weak)) void {}(void) {{ cdplab_unsupported(\"{}\"); }}\n",
                      symbol, symbol.substr(0, symbol.rfind("_v2")));
    }
  }

  std::string source =
      "void cdplab_register_module(void*, unsigned long);\n"
      "void cdplab_unsupported(const char*);\n";
  bool has_per_thread_streams = false;
  bool needs_openmp = false;

  /// The runtime announces what these library functions read and write.
  [[nodiscard]] std::string wrapping_flag() const {
    constexpr std::string_view kPrefix = "__wrap_";
    std::string flag = "-Wl";
    for (const std::string& symbol : defined_) {
      if (symbol.starts_with(kPrefix)) flag += ",--wrap=" + symbol.substr(kPrefix.size());
    }
    return flag;
  }

 private:
  Symbols defined_;
};

Glue glue_for(const Workshop& workshop, const std::vector<Object>& objects,
              const std::string& runtime) {
  Glue glue(symbols_of(workshop, {"-D", "--defined-only", runtime}));
  std::size_t module = 0;
  for (const Object& object : objects) {
    for (const std::string& symbol : symbols_of(workshop, {"-u", object.file})) {
      glue.add(symbol, module);
    }
    if (object.has_device_code) ++module;
  }
  return glue;
}

int runtime_version_of(const Toolkit& toolkit) {
  if (toolkit.include_folders.empty()) return 0;
  const std::string header = read_file(toolkit.include_folders.front() / "cuda_runtime_api.h");
  return std::stoi(std::string(between(header, "#define CUDART_VERSION", "\n")));
}

}  // namespace

bool is_cuda_library(std::string_view name) {
  return has_cuda_prefix(name) || name == "nvToolsExt" || name == "nvidia-ml" || name == "culibos";
}

Finished link_program(const Workshop& workshop, const std::vector<Object>& objects,
                      const std::vector<std::string>& flags, HostProgram& program) {
  if (!exists(runtime_library())) {
    throw CannotJudge(
        "this cdplab was built without the CUDA Toolkit's headers, which host code needs; " +
        doctor_advice());
  }
  // A sandbox hides the original.
  const std::string runtime = runtime_library().filename();
  workshop.put(runtime, read_file(runtime_library()));
  const Glue glue = glue_for(workshop, objects, runtime);
  workshop.put("cdplab_glue.c", glue.source);

  std::vector<std::string> arguments = {"-o", kProgramFile, "-fPIC"};
  for (const Object& object : objects) arguments.push_back(object.file);
  // The runtime comes before the C library, to see each `malloc`.
  arguments.insert(arguments.end(), {"-Wl,--no-as-needed,--allow-shlib-undefined", runtime});
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  arguments.insert(arguments.end(),
                   {"-x", "c", "cdplab_glue.c", glue.wrapping_flag(), "-pthread", "-ldl"});
  if (glue.needs_openmp) arguments.emplace_back("-fopenmp");
  Finished linker = workshop.run_host_tool(arguments);
  if (!linker.exit.succeeded()) return linker;

  read_debug_tables(workshop, kProgramFile, program);
  workshop.host_tool_output({"--strip-debug", kProgramFile}, "strip");
  program.binary = read_file(workshop.folder / kProgramFile, kLargestBinary);
  program.per_thread_streams = glue.has_per_thread_streams;
  program.runtime_version = runtime_version_of(workshop.toolkit);
  return linker;
}

}  // namespace cdplab::compile
