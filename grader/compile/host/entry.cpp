#include "compile/host/entry.hpp"

#include <future>

#include "base/files.hpp"
#include "compile/host/link.hpp"
#include "compile/lean_nvcc.hpp"

namespace cdplab::compile {
namespace {

struct Pass {
  Finished nvcc;
  std::string ptx;
};

Pass run_pass(const Workshop& workshop, const Unit& unit, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"-rdc=true", "--keep", kArchitectureFlag, "-code=compute_75",
                                     kLanguageFlag, kSubscriptFlag, "--extended-lambda", "-I.",
                                     "-Xcompiler=-fmax-errors=20", kSourceName});
  Pass pass{run_nvcc_on(unit, workshop, std::move(arguments))};
  if (!pass.nvcc.exit.succeeded()) return pass;
  pass.ptx = read_file(workshop.folder / "submission.ptx");
  return pass;
}

// The name of a static kernel has a hash of the folder that it was compiled in, before the file's
// name. Host code knows it by the name in its own build.
std::string with_names_of(std::string_view own, std::string other) {
  constexpr std::string_view kFile = "_13_submission_cu_";
  constexpr std::size_t kDigits = 8;
  const std::size_t first = own.find(kFile, kDigits);
  for (std::size_t at = kDigits;
       first != std::string::npos && (at = other.find(kFile, at)) != std::string::npos; ++at) {
    other.replace(at - kDigits, kDigits, own.substr(first - kDigits, kDigits));
  }
  return other;
}

}  // namespace

Finished build_host_entry(const Workshop& workshop, const Unit& unit, Build& build) {
  // Counters and cards need optimised device code. It is built in parallel, so it adds no wait.
  std::future<Pass> optimizing = std::async(std::launch::async, [&] {
    const TemporaryFolder aside;
    return run_pass({workshop.toolkit, workshop.sandbox, aside.path(), workshop.limits}, unit,
                    {"-ptx", "-lineinfo"});
  });
  std::vector<std::string> arguments = {"-c", "-G"};
  for (const std::string& flag : host_code_flags()) arguments.push_back("-Xcompiler=" + flag);
  const Pass plain = run_pass(workshop, unit, arguments);
  if (!plain.nvcc.exit.succeeded()) return plain.nvcc;
  const Pass optimized = optimizing.get();  // Linking forks a worker, so no other thread may run.

  HostProgram program{
      .files = {{.name = kSourceName, .compiled_path = workshop.folder / kSourceName}},
      .architecture = 75};
  Finished linker = link_program(workshop, {{"submission.o", true}},
                                 {"-shared", "-Wl,-z,defs,-Bsymbolic"}, program);
  if (!linker.exit.succeeded()) return linker;
  if (!optimized.nvcc.exit.succeeded()) return optimized.nvcc;
  program.optimized_ptx = with_names_of(plain.ptx, optimized.ptx);
  build.ptx = plain.ptx;
  build.host = encode_program(program);
  return plain.nvcc;
}

}  // namespace cdplab::compile
