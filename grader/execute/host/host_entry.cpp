// Runs a Job whose entry is a host function.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/errors.hpp"
#include "execute/host/result_tracer.hpp"
#include "execute/host/session.hpp"
#include "execute/job_arrays.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute {
namespace host {
namespace {

// Host memory has no bits that say what is set, so an output starts as this, which as a float or
// as half of a double is no number.
constexpr std::array<std::uint8_t, 4> kUnsetPattern = {0xe1, 0xc3, 0xf5, 0x7f};

bool is_on_host(const Job& job, const Array& array) {
  return job.entry == Entry::kHostWithHostPointers && !array.is_constant;
}

sim::Address place_on_host(Session& session, const Array& array) {
  const SharedMemory::Piece* piece = session.shared().add(array.bytes.size(), array.name);
  if (piece == nullptr) {
    throw CannotJudge(fmt::format("there is no room for the array `{}`", array.name));
  }
  std::uint8_t* data = session.shared().data(piece->start, piece->size);
  for (std::size_t at = 0; at < piece->size; ++at) {
    data[at] = array.initialized ? array.bytes[at] : kUnsetPattern[at % kUnsetPattern.size()];
  }
  return piece->start;
}

std::vector<sim::Address> place_arrays(Session& session, const Job& job) {
  Context& context = session.context();
  std::vector<sim::Address> addresses;
  for (const Array& array : job.arrays) {
    if (is_on_host(job, array)) {
      addresses.push_back(place_on_host(session, array));
      continue;
    }
    const sim::Address from = array.initialized ? session.memory().stage(array.bytes) : 0;
    addresses.push_back(upload(context.checked, context.queue.legacy().id, array,
                               std::uint32_t(addresses.size()), from));
    if (array.is_output) session.outputs.push_back(addresses.back());
    if (!array.is_constant) context.memory.borrow(addresses.back(), array.bytes.size(), array.name);
  }
  session.memory().forget_staged();
  return addresses;
}

sim::Address place_arguments(ProcessMemory& memory, const Job& job,
                             const std::vector<sim::Address>& arrays) {
  std::vector<sim::Address> places;
  for (const Argument& argument : job.arguments) {
    const auto* scalar = std::get_if<Bytes>(&argument);
    places.push_back(scalar != nullptr
                         ? memory.lend(scalar->data(), scalar->size())
                         : memory.lend(&arrays.at(std::get<ArrayArgument>(argument).array),
                                       sizeof(sim::Address)));
  }
  return memory.lend(places.data(), places.size() * sizeof(sim::Address));
}

ArrayResult result_on_host(const Array& array, const std::uint8_t* data) {
  const std::size_t size = array.bytes.size();
  Bytes written(size, 0xff);
  for (std::size_t at = 0; !array.initialized && at < size; at += kUnsetPattern.size()) {
    const std::size_t bytes = std::min(kUnsetPattern.size(), size - at);
    if (std::memcmp(data + at, kUnsetPattern.data(), bytes) == 0)
      std::fill_n(&written[at], bytes, 0);
  }
  ArrayResult result = download(array, {data, size}, written.data());
  // So that one that is never written equals its input.
  for (std::size_t at = 0; at < size; ++at) {
    if (written[at] == 0) result.bytes[at] = array.bytes[at];
  }
  return result;
}

Site site_of(Run& run, const SourceLocation& where) {
  if (where.line == 0) return 0;
  run.sites.push_back(where);
  return Site(run.sites.size() - 1);
}

bool took_count_for_bytes(const Array& array, const ArrayResult& result, std::size_t copied) {
  // A single element that is partly copied does not look unset.
  return array.element_bytes > 1 && copied * array.element_bytes == array.bytes.size() &&
         (copied == 1 || !result.uninitialized.empty());
}

Finding explain_short_copy(const Array& array, std::size_t copied, const SourceLocation& where) {
  return {.kind = Kind::kUninitializedRead,
          .message = fmt::format("only {} of the {} bytes of {} are copied back", copied,
                                 array.bytes.size(), array.name),
          .labels = {{where, "this copies one byte for each element"}},
          .why = fmt::format("the size of a copy is in bytes, and each element takes {}.",
                             array.element_bytes),
          .fix = "multiply the count by sizeof the element's type."};
}

void add_leaks(const Allocations& memory, HostFindings& findings) {
  for (const Block* block : memory.live_blocks()) {
    if (block->is_borrowed || block->sort == Block::Sort::kRegistered) continue;
    findings.add({.kind = Kind::kHeapLeak,
                  .severity = Severity::kWarning,
                  .message = fmt::format("{} is never freed", block->describe()),
                  .labels = {block->label()},
                  .why = "CUDA's memory outlives the function that allocated it, so each call "
                         "leaves less for the next.",
                  .fix = fmt::format(
                      "call {} after its last use, on every path that returns.",
                      block->sort == Block::Sort::kPinned ? "cudaFreeHost()" : "cudaFree()")});
  }
}

}  // namespace
}  // namespace host

Run simulate(const compile::HostProgram& host, const sim::Program& program, const Job& job,
             const sim::Schedule& schedule, Confinement confinement, const Hooks& hooks) {
  host::ResultTracer tracer(job);
  std::size_t shared_bytes = 3 * job.work_limits.memory_bytes + (std::size_t{16} << 20);
  for (const Array& array : job.arrays) shared_bytes += 2 * array.bytes.size();
  host::Setup setup{.host = host,
                    .program = program,
                    .schedule = schedule,
                    .work_limits = job.work_limits,
                    .hooks = hooks,
                    .launch = {.output_bytes = job.work_limits.output_bytes},
                    .shared_bytes = shared_bytes,
                    .confinement = confinement};
  setup.hooks.observers.push_back(&tracer);
  host::Session session(std::move(setup));
  host::Context& context = session.context();
  if (std::optional<Run> unstarted = refuse_misplaced_constant(job, context.checked)) {
    return std::move(*unstarted);
  }
  context.device.limits() = job.limits;
  const std::vector<sim::Address> addresses = host::place_arrays(session, job);
  session.entry_arguments = host::place_arguments(session.memory(), job, addresses);

  session.serve();
  if (session.has_returned()) host::add_leaks(context.memory, session.findings());
  Run run = session.finish().run;
  run.has_host_entry = true;
  for (std::size_t index = 0; index < job.arrays.size(); ++index) {
    const Array& array = job.arrays[index];
    const sim::Address start = addresses[index];
    const host::ResultTracer::HostCopy copy = tracer.last_copy_into(start, array.bytes.size());
    Site written_at = copy.site;
    if (host::is_on_host(job, array)) {
      run.arrays.push_back(host::result_on_host(array, session.shared().data(start, 0)));
      const host::SharedMemory::Piece& piece = *session.shared().nearest(start);
      if (written_at == 0) written_at = host::site_of(run, host.line_at(piece.written_by));
    } else {
      run.arrays.push_back(download(array, *context.device.machine().memory.find(start)));
    }
    run.arrays.back().host_wrote_at = written_at;
    // A run that was given up might have gone on to copy the rest.
    if (run.ending != Ending::kUnsupported && host::is_on_host(job, array) && !array.initialized &&
        copy.to == start && host::took_count_for_bytes(array, run.arrays.back(), copy.bytes)) {
      run.findings.push_back(host::explain_short_copy(array, copy.bytes, run.sites.at(copy.site)));
      continue;
    }
    if (!job.traces_results) continue;
    run.arrays.back().made_by_host = tracer.made_by_host(array, run.arrays.back());
  }
  return run;
}

}  // namespace cdplab::execute
