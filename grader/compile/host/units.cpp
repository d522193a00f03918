#include "compile/host/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "compile/lean_nvcc.hpp"
#include "compile/source.hpp"
#include "compile/text.hpp"

// nvcc passes its arguments through a shell, so none of the user's text is among them. It compiles
// a copy that begins with `#line`, and the flags reach the host compiler in a file.

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestSource = std::size_t{64} << 20;
constexpr std::size_t kLargestModule = std::size_t{1} << 30;
constexpr const char* kFlagsFile = "cdplab_flags";
constexpr const char* kHeadersFile = "cdplab_headers";

struct Dialect {
  int architecture;
  const char* language;
  const char* prelude;
  bool is_lean = false;
};

// Calls that CUDA 13 removed, and that older books are full of.
constexpr const char* kRemovedCalls = R"(
#if CUDART_VERSION >= 13000
extern "C" void cdplab_removed_call(const char* call, const char* successor);
inline cudaError_t cudaThreadSynchronize() {
  cdplab_removed_call("cudaThreadSynchronize", "call cudaDeviceSynchronize().");
  return cudaDeviceSynchronize();
}
inline cudaError_t cudaThreadExit() {
  cdplab_removed_call("cudaThreadExit", "call cudaDeviceReset().");
  return cudaDeviceReset();
}
inline cudaError_t cudaMemPrefetchAsync(const void* p, size_t n, int, cudaStream_t stream = 0) {
  cdplab_removed_call("this form of cudaMemPrefetchAsync", "pass a cudaMemLocation and flags.");
  return cudaMemPrefetchAsync(p, n, cudaMemLocation{}, 0, stream);
}
inline cudaError_t cudaMemAdvise(const void* p, size_t n, cudaMemoryAdvise advice, int) {
  cdplab_removed_call("this form of cudaMemAdvise", "pass a cudaMemLocation.");
  return cudaMemAdvise(p, n, advice, cudaMemLocation{});
}
#endif
)";

// Tried in this order until one compiles: nvcc's defaults with fewer headers; its defaults; C++20
// with the calls that CUDA 13 removed; and compute_90. That comes last, since libraries then use
// instructions that the simulator lacks.
constexpr Dialect kLeanDialect = {75, "c++17", "", true};
constexpr Dialect kUsualDialect = {75, "c++17", ""};
constexpr Dialect kLenientDialect = {75, "c++20", kRemovedCalls};
constexpr Dialect kH100Dialect = {90, "c++20", kRemovedCalls};
constexpr int kFirstWithReservedShared = 80;

bool may_need_newer_gpu(const Finding& error) {
  const std::array signs = {"\"__", "cluster", "sm_", "wmma", "atomicAdd"};
  const auto shows = [&](const char* sign) {
    return error.message.find(sign) != std::string::npos;
  };
  return std::ranges::any_of(signs, shows);
}

// Tiles of more than 32 threads keep their barriers in shared memory that the system reserves from
// compute_80 on. The front end's output names what is instantiated.
bool needs_reserved_shared_memory(const Workshop& workshop, const std::vector<Object>& units) {
  return std::ranges::any_of(units, [&](const Object& unit) {
    const fs::path code = (workshop.folder / unit.file).replace_extension(".cudafe1.gpu");
    return unit.has_device_code &&
           contains(read_file(code, kLargestModule), "__static_size_multi_warp_tile_base");
  });
}

std::string extension_of(const std::string& name) {
  std::string extension = fs::path(name).extension();
  for (char& c : extension) c = char(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

std::string as_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    literal += std::isalnum(c) != 0 ? std::string(1, char(c)) : fmt::format("\\{:03o}", c);
  }
  return literal + '"';
}

std::string flags_for(const ProgramRequest& request, const UserFile& source) {
  std::vector<std::string> flags = host_code_flags();
  flags.insert(flags.end(),
               {"-iquote", fs::absolute(source.name).parent_path(),
                fmt::format("-fmacro-prefix-map={}=", (fs::current_path() / "").string())});
  // Without it the pragmas are ignored, and code that asks for its thread's number goes wrong.
  if (contains(source.text, "<omp.h>") || contains(source.text, "omp_get_")) {
    flags.emplace_back("-fopenmp");
  }
  for (const std::string& folder : request.include_folders) {
    flags.insert(flags.end(), {"-I", fs::absolute(folder)});
  }
  for (const std::string& definition : request.definitions) flags.push_back("-D" + definition);
  std::string text;
  for (const std::string& flag : flags) {
    for (const char c : flag) text += {'\\', c};
    text += '\n';
  }
  return text;
}

// The absolute paths in the rules that the preprocessor writes for `make`.
std::set<std::string> paths_in_rules(std::string_view rules) {
  std::set<std::string> paths;
  std::string word;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const std::string_view pair = rules.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "\\:" || pair == "$$") {
      word += rules[++at];
    } else if (rules[at] != ' ' && rules[at] != '\n') {
      word += rules[at];
    } else {
      if (word.starts_with('/')) paths.insert(word);
      word.clear();
    }
  }
  return paths;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return path.string().starts_with((folder / "").string());
}

void add_headers(const Workshop& workshop, std::vector<UserFile>& files) {
  const fs::path list = workshop.folder / kHeadersFile;
  if (!fs::exists(list)) return;
  for (const fs::path path : paths_in_rules(read_file(list))) {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    const auto holds_it = [&](const fs::path& folder) { return lies_in(real, folder); };
    const fs::path normal = path.lexically_normal();
    if (missing || std::ranges::any_of(workshop.toolkit.include_folders, holds_it) ||
        std::ranges::count(files, normal.string(), &UserFile::compiled_path) != 0) {
      continue;
    }
    const fs::path here = fs::current_path();
    files.push_back({.name = lies_in(normal, here) ? normal.lexically_relative(here) : normal,
                     .path = path,
                     .compiled_path = normal,
                     .text = source_text(read_file(path))});
  }
}

Finished run_nvcc(const Workshop& workshop, const Dialect& dialect, const std::string& file,
                  bool optimized) {
  std::vector<std::string> arguments = {"-c", file, "-Xcompiler", fmt::format("@{}", kFlagsFile)};
  if (!file.ends_with(".c")) arguments.push_back(fmt::format("-std={}", dialect.language));
  if (file.ends_with(".cu")) {
    arguments.insert(arguments.end(),
                     {optimized ? "-lineinfo" : "-G", "-rdc=true", "--keep", "--extended-lambda",
                      "--expt-relaxed-constexpr", kSubscriptFlag,
                      fmt::format("-arch=compute_{}", dialect.architecture),
                      fmt::format("-code=compute_{}", dialect.architecture)});
  }
  if (dialect.is_lean && file.ends_with(".cu"))
    arguments.insert(arguments.end(), kLeanFlags.begin(), kLeanFlags.end());
  Command command = workshop.toolkit.nvcc_command(arguments, workshop.folder);
  command.environment["DEPENDENCIES_OUTPUT"] = kHeadersFile;
  return run_program(command);
}

std::vector<Object> compile_as(const Dialect& dialect, const Workshop& workshop,
                               const ProgramRequest& request, HostProgram& program) {
  std::vector<Object> units;
  program.architecture = dialect.architecture;
  for (std::size_t index = 0; index < request.sources.size(); ++index) {
    UserFile& source = program.files[index];
    source.compiled_path = (workshop.folder / source.name).lexically_normal();
    const std::string stem = fmt::format("cdplab_unit_{}", index);
    const std::string extension = request.is_all_cuda ? ".cu" : extension_of(source.name);
    write_file(workshop.folder / kFlagsFile, flags_for(request, source));
    write_file(workshop.folder / (stem + extension),
               fmt::format("{}#line 1 {}\n{}", extension == ".cu" ? dialect.prelude : "",
                           as_string_literal(source.name), source.text));

    const Finished nvcc = run_nvcc(workshop, dialect, stem + extension, request.optimized);
    add_headers(workshop, program.files);
    const std::vector<Finding> findings = findings_from(nvcc, program.files);
    program.findings.insert(program.findings.end(), findings.begin(), findings.end());
    if (!nvcc.exit.succeeded()) break;
    units.push_back({stem + ".o", extension == ".cu"});
    if (units.back().has_device_code) {
      program.ptx.push_back(read_file(workshop.folder / (stem + ".ptx"), kLargestModule));
    }
  }
  return units;
}

}  // namespace

std::vector<UserFile> read_sources(const ProgramRequest& request) {
  const std::set<std::string> known = {".cu", ".cpp", ".cc", ".cxx", ".c"};
  std::vector<UserFile> files;
  for (const std::string& name : request.sources) {
    const std::string text = source_text(read_file(name, kLargestSource));
    if (!request.is_all_cuda && !known.contains(extension_of(name))) {
      throw InputError(fmt::format(
          "{} is not a .cu, .cpp, .cc, .cxx or .c file (-x cu takes it as CUDA). Headers are found "
          "by #include, and the program's own arguments go after --",
          name));
    }
    if (const auto reason = why_not_source(std::string_view(text).substr(0, 4096), name)) {
      throw InputError(reason->message);
    }
    files.push_back({.name = name, .path = fs::absolute(name), .text = text});
  }
  return files;
}

std::vector<Object> compile_units(const Workshop& workshop, const ProgramRequest& request,
                                  HostProgram& program) {
  const HostProgram fresh = program;
  std::vector<Object> units;
  const auto try_as = [&](const Dialect& dialect) {
    program = fresh;
    units = compile_as(dialect, workshop, request, program);
    return !has_error(program.findings);
  };
  // A build adds the user's headers to the files.
  const auto needs_whole = [&](const Dialect& dialect) {
    return dialect.is_lean &&
           std::ranges::any_of(program.files, may_clash_with_library, &UserFile::text);
  };
  for (const Dialect& dialect : {kLeanDialect, kUsualDialect, kLenientDialect}) {
    if (needs_whole(dialect) || !try_as(dialect) || needs_whole(dialect)) continue;
    if (needs_reserved_shared_memory(workshop, units))
      try_as({kFirstWithReservedShared, dialect.language, dialect.prelude});
    return units;
  }
  if (std::ranges::any_of(program.findings, may_need_newer_gpu)) try_as(kH100Dialect);
  return units;
}

}  // namespace cdplab::compile
