// Takes the place of the rest of this folder where the CUDA Toolkit's headers are missing.

#include "base/errors.hpp"
#include "execute/host/host_run.hpp"

namespace cdplab::execute {
namespace {

constexpr const char* kNoHeaders = "this cdplab was built without the CUDA Toolkit's headers";

}  // namespace

ProgramRun run_whole_program(const compile::HostProgram& /*host*/, const sim::Program& /*program*/,
                             const ProgramSettings& /*settings*/, const Hooks& /*hooks*/) {
  throw CannotJudge(kNoHeaders);
}

Run simulate(const compile::HostProgram& /*host*/, const sim::Program& /*program*/,
             const Job& /*job*/, const sim::Schedule& /*schedule*/, Confinement /*confinement*/,
             const Hooks& /*hooks*/) {
  throw CannotJudge(kNoHeaders);
}

}  // namespace cdplab::execute
