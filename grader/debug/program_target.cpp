#include "debug/program_target.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <memory>
#include <utility>

#include "base/descriptor.hpp"
#include "explain/causes.hpp"
#include "explain/compiler_advice.hpp"

namespace cdplab::debug {

Target program_target(compile::HostProgram host, const execute::ProgramSettings& settings,
                      const std::filesystem::path& input) {
  if (!input.empty() && !is_regular_file(input))
    throw InputError(fmt::format("--input needs a file, and {} is none", input.string()));
  Target target{.has_own_output = true};
  for (const compile::UserFile& file : host.files)
    target.files.push_back({file.name, file.path, file.text});
  if (has_error(host.findings)) {
    const auto source_of = [&](const std::string& name) {
      const std::string* text = host.text_of(name);
      return text == nullptr ? std::string() : *text;
    };
    throw DoesNotCompile(explain::advise_on_build(host.findings, source_of), target.files);
  }
  target.title = fmt::format("{}, schedule {}",
                             std::filesystem::path(host.files.front().name).filename().string(),
                             settings.schedule.name);

  const auto built = std::make_shared<const compile::HostProgram>(std::move(host));
  const sim::Program program(execute::modules_of(built->ptx), execute::user_files_of(*built));
  target.run = [built, program, settings, input](execute::Witness& witness, int output) {
    const Descriptor in(open(input.empty() ? "/dev/null" : input.c_str(), O_RDONLY | O_CLOEXEC));
    if (in.number() < 0) throw InputError(fmt::format("{} cannot be read", input.string()));
    execute::ProgramSettings own = settings;
    own.streams = {in.number(), output, output};
    return explain::fold_under_causes(
        execute::run_whole_program(*built, program, own, {.witness = &witness}).run.findings);
  };
  return target;
}

}  // namespace cdplab::debug
