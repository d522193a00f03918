#include "execute/host/host_run.hpp"
#include "execute/host/session.hpp"

namespace cdplab::execute {

ProgramRun run_whole_program(const compile::HostProgram& host, const sim::Program& program,
                             const ProgramSettings& settings, const Hooks& hooks) {
  // Addresses, not memory: enough that a program can allocate and free for a long time.
  constexpr std::size_t kSharedBytes = std::size_t{1} << 43;
  host::Session session({.host = host,
                         .program = program,
                         .schedule = settings.schedule,
                         .work_limits = settings.work_limits,
                         .hooks = hooks,
                         .launch = {.arguments = settings.arguments, .streams = settings.streams},
                         .shared_bytes = kSharedBytes});
  session.serve();
  return session.finish();
}

}  // namespace cdplab::execute
