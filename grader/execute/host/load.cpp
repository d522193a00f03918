// What host_run.hpp offers even where cdplab is built without the CUDA Toolkit's headers.

#include "execute/host/host_run.hpp"
#include "ptx/parser.hpp"

namespace cdplab::execute {

std::vector<ptx::Module> modules_of(std::span<const std::string> ptx) {
  std::vector<ptx::Module> modules;
  for (const std::string& text : ptx) modules.push_back(ptx::parse(text));
  return modules;
}

sim::UserFiles user_files_of(const compile::HostProgram& host) {
  return [&host](const std::string& path) -> std::optional<std::string> {
    const compile::UserFile* file = host.file_compiled_as(path);
    if (file == nullptr) return std::nullopt;
    return file->name;
  };
}

WorkLimits whole_program_limits(std::uint64_t scale) {
  return {.steps = scale * 500'000'000,
          .grids = scale * 1'000'000,
          .output_bytes = scale * (std::uint64_t{256} << 20),
          .memory_bytes = scale * (std::uint64_t{2} << 30),
          .standard = Standard::kWholeProgram};
}

int ProgramRun::exit_status() const {
  if (end == End::kCannotJudge) return 3;
  if (end == End::kStopped) return 1;
  if (exit.status != 0) return exit.status;
  return has_error(run.findings) ? 1 : 0;
}

}  // namespace cdplab::execute
