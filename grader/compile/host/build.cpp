#include "compile/host/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/version.hpp"
#include "compile/cache.hpp"
#include "compile/host/device_link.hpp"
#include "compile/host/link.hpp"
#include "compile/host/units.hpp"
#include "compile/source.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

// Raise it when the compilers' flags, the glue or HostProgram change. A program holds nothing else
// of cdplab, so it outlives a rebuild of that.
constexpr const char* kProgramFormat = "7";

void require_folders(const char* option, const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) {
      throw InputError(fmt::format("{} {}: there is no such folder", option, folder));
    }
  }
}

void check_request(const ProgramRequest& request) {
  require_folders("-I", request.include_folders);
  require_folders("-L", request.library_folders);
  for (const std::string& definition : request.definitions) {
    if (definition.empty() || !is_word_character(definition[0])) {
      throw InputError(fmt::format("-D {}: write NAME or NAME=VALUE", definition));
    }
  }
  if (std::ranges::count(request.libraries, "") != 0) throw InputError("-l needs a name");
}

// A static library becomes part of the program, so the program is as old as the library.
std::string state_of_libraries(const ProgramRequest& request) {
  std::string state;
  for (const std::string& name : request.libraries) {
    for (const fs::path folder : request.library_folders) {
      for (const std::string& file : {"lib" + name + ".a", "lib" + name + ".so", name.substr(1)}) {
        std::error_code absent;
        state += fmt::format("{} ",
                             fs::last_write_time(folder / file, absent).time_since_epoch().count());
      }
    }
  }
  return state;
}

std::string program_key(const ProgramRequest& request, const std::vector<UserFile>& sources,
                        const Toolkit& toolkit) {
  std::vector<std::string> parts = {
      fmt::format("{} {} {} {}", kProgramFormat, version(), request.is_all_cuda, request.optimized),
      toolkit.fingerprint(),
      fs::current_path(),
      sha256_of_parts(request.include_folders),
      sha256_of_parts(request.definitions),
      sha256_of_parts(request.library_folders),
      sha256_of_parts(request.libraries),
      state_of_libraries(request)};
  for (const UserFile& source : sources) parts.insert(parts.end(), {source.name, source.text});
  return sha256_of_parts(parts);
}

bool is_unchanged(const UserFile& file) {
  try {
    return source_text(read_file(file.path)) == file.text;
  } catch (const InputError&) {
    return false;
  }
}

void link_whole_program(const Workshop& workshop, const ProgramRequest& request,
                        const std::vector<Object>& objects, HostProgram& program) {
  if (auto missing = undefined_device_functions(program); !missing.empty()) {
    program.findings = std::move(missing);
    return;
  }
  // At fixed addresses, its variables and its heap would lie so low as to look like null pointers.
  std::vector<std::string> flags = {"-pie"};
  for (const std::string& folder : request.library_folders) {
    program.library_folders.push_back(fs::absolute(folder));
    flags.push_back("-L" + program.library_folders.back());
  }
  for (const std::string& name : request.libraries) {
    if (!is_cuda_library(name)) flags.push_back("-l" + name);
  }
  const Finished linker = link_program(workshop, objects, flags, program);
  if (linker.exit.succeeded()) return;
  if (const auto name = between(linker.err, "cannot find -l", "\n"); !name.empty()) {
    throw InputError(fmt::format("-l {}: there is no such library; name its folder with -L",
                                 name.substr(0, name.find(": "))));
  }
  program.findings = findings_from(linker, program.files);
}

}  // namespace

HostProgram build_program(const ProgramRequest& request) {
  const auto started = fs::file_time_type::clock::now();
  HostProgram program{.files = read_sources(request)};
  check_request(request);
  const Toolkit toolkit = find_toolkit();
  const BuildCache cache(request.cache.empty() ? request.cache : request.cache / kCacheFolder);
  const std::string key = program_key(request, program.files, toolkit);
  if (const std::optional<Build> cached = cache.find(key)) {
    HostProgram kept = decode_program(cached->host);
    if (std::ranges::all_of(kept.files, is_unchanged)) return kept;
  }

  const TemporaryFolder scratch;
  const Sandbox open(SandboxMethod::kNone, toolkit);
  const Workshop workshop{toolkit, open, fs::canonical(scratch.path())};
  const std::vector<Object> objects = compile_units(workshop, request, program);
  if (!has_error(program.findings)) link_whole_program(workshop, request, objects, program);
  const auto was_saved_meanwhile = [&](const UserFile& file) {
    std::error_code gone;
    return fs::last_write_time(file.path, gone) > started;
  };
  if (!has_error(program.findings) && std::ranges::none_of(program.files, was_saved_meanwhile)) {
    cache.keep(key, {.host = encode_program(program)});
  }
  return program;
}

}  // namespace cdplab::compile
