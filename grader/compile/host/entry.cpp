#include "compile/host/entry.hpp"

#include <algorithm>
#include <future>

#include "base/code_tokens.hpp"
#include "base/files.hpp"
#include "compile/host/link.hpp"
#include "compile/tool_exit.hpp"

namespace cdplab::compile {
namespace {

struct Pass {
  Finished nvcc;
  std::string ptx;
};

bool names_standard_library(const Unit& unit) {
  const auto names_it = [](const std::string& text) {
    return std::ranges::count(code_tokens(text), "std") != 0;
  };
  return names_it(unit.text) || std::ranges::any_of(unit.headers, names_it, &Header::text);
}

/// Two headers that nvcc puts before every source take two thirds of its time, and declare nothing
/// outside `std`. A source that never says `std` is tried without them; nvcc's refusal of it counts
/// only with them.
Finished run_nvcc(const Workshop& workshop, const Unit& unit, std::vector<std::string> arguments) {
  const Command whole = workshop.toolkit.nvcc_command(arguments, workshop.folder);
  if (names_standard_library(unit)) return workshop.run(whole);
  arguments.insert(arguments.end(), {"-D_GLIBCXX_FUNCTIONAL", "-D_GLIBCXX_BITS_SPECFUN_H"});
  const Finished lean = workshop.run(workshop.toolkit.nvcc_command(arguments, workshop.folder));
  return lean.exit.succeeded() || limit_reached(lean, workshop.limits) ? lean : workshop.run(whole);
}

Pass run_pass(const Workshop& workshop, const Unit& unit, std::vector<std::string> arguments) {
  workshop.put(kSourceName, unit.text);
  for (const Header& header : unit.headers) workshop.put(header.name, header.text);
  arguments.insert(arguments.end(), {"-rdc=true", "--keep", kArchitectureFlag, "-code=compute_75",
                                     kLanguageFlag, kSubscriptFlag, "--extended-lambda", "-I.",
                                     "-Xcompiler=-fmax-errors=20", kSourceName});
  Pass pass{run_nvcc(workshop, unit, std::move(arguments))};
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
  // The optimised device code is for counters and cards. Made meanwhile, it takes no longer.
  std::future<Pass> optimizing = std::async(std::launch::async, [&] {
    const TemporaryFolder aside;
    return run_pass({workshop.toolkit, workshop.sandbox, aside.path(), workshop.limits}, unit,
                    {"-ptx", "-lineinfo"});
  });
  std::vector<std::string> arguments = {"-c", "-G"};
  for (const std::string& flag : host_code_flags()) arguments.push_back("-Xcompiler=" + flag);
  const Pass plain = run_pass(workshop, unit, arguments);
  if (!plain.nvcc.exit.succeeded()) return plain.nvcc;

  HostProgram program{
      .files = {{.name = kSourceName, .compiled_path = workshop.folder / kSourceName}},
      .architecture = 75};
  Finished linker = link_program(workshop, {{"submission.o", true}},
                                 {"-shared", "-Wl,-z,defs,-Bsymbolic"}, program);
  if (!linker.exit.succeeded()) return linker;
  const Pass optimized = optimizing.get();
  if (!optimized.nvcc.exit.succeeded()) return optimized.nvcc;
  program.optimized_ptx = with_names_of(plain.ptx, optimized.ptx);
  build.ptx = plain.ptx;
  build.host = encode_program(program);
  return plain.nvcc;
}

}  // namespace cdplab::compile
