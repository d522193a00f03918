#include "cudart/program/link.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

#include "base/files.hpp"
#include "compile/text.hpp"
#include "cudart/program/device_link.hpp"
#include "cudart/program/io_wrappers.hpp"

namespace cdplab::cudart {
namespace {

constexpr std::array<std::string_view, 14> kLibraryPrefixes = {
    "cuda",     "__cuda", "cublas", "cufft", "curand", "cusparse", "cusolver",
    "cutensor", "cudnn",  "nccl",   "nvrtc", "nvml",   "nvtx",     "npp"};

// No call instruction is shorter, so one of these samples falls in each.
constexpr std::uint64_t kSampleBytes = 4;

bool is_from_cuda(std::string_view symbol) {
  const bool is_driver_call =
      symbol.starts_with("cu") && symbol.size() > 2 && std::isupper(symbol[2]) != 0;
  const auto leads = [&](std::string_view prefix) { return symbol.starts_with(prefix); };
  return is_driver_call || std::ranges::any_of(kLibraryPrefixes, leads);
}

// A small library that comes after the runtime in the search for a name. It announces the modules,
// and stands in for each CUDA function that the runtime lacks, so that only a call of one stops
// the run.
class Glue {
 public:
  void add(const std::string& symbol, std::size_t module) {
    needs_openmp |= symbol.starts_with("omp_") || symbol.starts_with("GOMP_");
    if (!seen_.insert(symbol).second) return;
    if (const std::optional<std::string> wrapper = io_wrapper(symbol)) {
      source += *wrapper;
      wrapped += ",--wrap=" + symbol;
    }
    if (!is_from_cuda(symbol)) return;
    if (symbol.starts_with("__cudaRegisterLinkedBinary")) {
      source += fmt::format("void {}(void* announce) {{ cdplab_register_module(announce, {}); }}\n",
                            symbol, module);
    } else if (symbol.ends_with("_ptsz") || symbol.ends_with("_ptds")) {
      const std::string plain = symbol.substr(0, symbol.rfind('_'));
      has_per_thread_streams = true;
      add(plain, module);
      source += fmt::format(
          "static void* find_{0}(void) {{ return {1}; }}\n"
          "void {0}(void) __attribute__((ifunc(\"find_{0}\")));\n",
          symbol, plain);
    } else {
      source += fmt::format("void {}(void) {{ cdplab_unsupported(\"{}\"); }}\n", symbol,
                            symbol.substr(0, symbol.rfind("_v2")));
    }
  }

  std::string source =
      "void cdplab_register_module(void*, unsigned long);\n"
      "void cdplab_unsupported(const char*);\n";
  std::string wrapped = "-Wl,--wrap=_exit,--wrap=_Exit";
  bool has_per_thread_streams = false;
  bool needs_openmp = false;

 private:
  std::set<std::string> seen_;
};

Glue glue_for(const Workshop& workshop, const std::vector<Unit>& units) {
  Glue glue;
  std::size_t module = 0;
  for (const Unit& unit : units) {
    const std::string symbols = workshop.host_tool_output({"-P", "-u", unit.object}, "nm");
    for (const std::string_view line : compile::split_lines(symbols)) {
      glue.add(std::string(line.substr(0, line.find(' '))), module);
    }
    if (unit.has_device_code) ++module;
  }
  return glue;
}

std::vector<CodeRange> read_line_table(const Workshop& workshop,
                                       const std::vector<UserFile>& files) {
  const std::string sections = workshop.host_tool_output({"-A", "-d", kProgramFile}, "size");
  const std::string text(compile::between(sections, "\n.text ", "\n"));
  std::size_t size_end = 0;
  const std::uint64_t size = std::stoull(text, &size_end);
  const std::uint64_t start = std::stoull(text.substr(size_end));

  std::string samples;
  for (std::uint64_t at = start; at < start + size; at += kSampleBytes)
    samples += fmt::format("{:x}\n", at);
  write_file(workshop.folder / "cdplab_samples", samples);
  const std::string places =
      workshop.host_tool_output({"-e", kProgramFile, "@cdplab_samples"}, "addr2line");

  std::map<std::string_view, std::size_t> file_indices;
  std::vector<CodeRange> code;
  std::uint64_t end = start;
  for (const std::string_view place : compile::split_lines(places)) {
    end += kSampleBytes;
    const std::string_view path = place.substr(0, place.rfind(':'));
    if (!file_indices.contains(path)) {
      const std::string normal = std::filesystem::path(path).lexically_normal();
      file_indices[path] =
          std::ranges::find(files, normal, &UserFile::compiled_path) - files.begin();
    }
    const CodeRange range{end - kSampleBytes, end, file_indices[path],
                          compile::number_after(place.substr(path.size()), ":")};
    if (range.file == files.size() || range.line == 0) continue;
    if (!code.empty() && code.back().end == range.begin && code.back().file == range.file &&
        code.back().line == range.line) {
      code.back().end = range.end;
    } else {
      code.push_back(range);
    }
  }
  return code;
}

}  // namespace

void link_program(const Workshop& workshop, const std::vector<Unit>& units,
                  const std::filesystem::path& runtime_library, Manifest& manifest) {
  if (auto missing = undefined_device_functions(workshop.folder, manifest); !missing.empty()) {
    manifest.findings = std::move(missing);
    return;
  }
  const std::string runtime = runtime_library.filename();
  std::filesystem::create_symlink(runtime_library, workshop.folder / runtime);
  const Glue glue = glue_for(workshop, units);
  manifest.per_thread_streams = glue.has_per_thread_streams;
  write_file(workshop.folder / "cdplab_glue.c", glue.source);
  workshop.host_tool_output({"-shared", "-fPIC", "-x", "c", "cdplab_glue.c", "-o", kGlueFile});

  // At fixed addresses, its variables and its heap would lie so low as to look like null pointers.
  std::vector<std::string> arguments = {"-pie", "-o", kProgramFile};
  for (const Unit& unit : units) arguments.push_back(unit.object);
  arguments.insert(arguments.end(), {"-Wl,--no-as-needed,--allow-shlib-undefined,-rpath,$ORIGIN",
                                     "-L.", "-l:" + runtime, fmt::format("-l:{}", kGlueFile),
                                     glue.wrapped, "-pthread", "-ldl"});
  if (glue.needs_openmp) arguments.emplace_back("-fopenmp");
  const Finished linker = workshop.run_host_tool(arguments);
  if (linker.exit.succeeded()) {
    manifest.code = read_line_table(workshop, manifest.files);
  } else {
    manifest.findings = findings_from(linker, manifest.files);
    for (Finding& finding : manifest.findings) {
      finding.why = "all that a program uses must be defined once, in a file on the command line.";
    }
  }
}

}  // namespace cdplab::cudart
