#include "cudart/program/build.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "compile/text.hpp"
#include "cudart/program/cache.hpp"
#include "cudart/program/link.hpp"

namespace cdplab::cudart {
namespace {

void check_request(const BuildRequest& request) {
  for (const std::string& folder : request.include_folders) {
    if (!std::filesystem::is_directory(folder)) {
      throw InputError(fmt::format("-I {}: there is no such folder", folder));
    }
  }
  for (const std::string& definition : request.definitions) {
    if (definition.empty() || !compile::is_word_character(definition[0])) {
      throw InputError(fmt::format("-D {}: write NAME or NAME=VALUE", definition));
    }
  }
  if (!std::filesystem::exists(request.runtime_library)) {
    throw CannotJudge(
        "this cdplab was built without the CUDA Toolkit's headers, which `run` needs; " +
        doctor_advice());
  }
}

int runtime_version_of(const compile::Toolkit& toolkit) {
  if (toolkit.include_folders.empty()) return 0;
  const std::string header = read_file(toolkit.include_folders.front() / "cuda_runtime_api.h");
  return std::stoi(std::string(compile::between(header, "#define CUDART_VERSION", "\n")));
}

}  // namespace

BuiltProgram::BuiltProgram(const BuildRequest& request)
    : folder_(std::filesystem::canonical(scratch_.path())) {
  const auto started = std::filesystem::file_time_type::clock::now();
  manifest_.files = read_sources(request);
  check_request(request);
  const Workshop workshop{compile::find_toolkit(), folder_};
  const ProgramCache cache(request, manifest_.files, workshop.toolkit);
  if (const auto cached = cache.find()) {
    folder_ = *cached;
    manifest_ = load_manifest(folder_);
    return;
  }
  manifest_.runtime_version = runtime_version_of(workshop.toolkit);
  const std::vector<Unit> units = compile_units(workshop, request, manifest_);
  if (!has_error(manifest_.findings))
    link_program(workshop, units, request.runtime_library, manifest_);
  if (has_error(manifest_.findings)) return;
  save(folder_, manifest_);
  cache.keep(folder_, manifest_, started);
}

Execution BuiltProgram::run(Settings settings, const std::vector<std::string>& arguments) const {
  const TemporaryFolder exchange;
  settings.program_folder = folder_;
  save(exchange.path(), settings);
  save(exchange.path(), Outcome());
  Command command{.argv = {folder_ / kProgramFile},
                  .environment = {{kRunFolderVariable, exchange.path()}},
                  .capture = false};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  const Exit exit = run_program(command).exit;
  return {exit, load_outcome(exchange.path())};
}

}  // namespace cdplab::cudart
