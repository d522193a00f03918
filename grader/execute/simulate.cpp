#include "execute/simulate.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/errors.hpp"
#include "execute/job_arrays.hpp"
#include "sim/machine.hpp"
#include "sim/runtime/launch_shape.hpp"

namespace cdplab::execute {
namespace {

Bytes pack_arguments(const Job& job, const sim::KernelInfo& kernel,
                     const std::vector<sim::Address>& addresses) {
  const auto mismatch = [&] {
    return CannotJudge(
        fmt::format("the case's arguments do not fit the parameters of `{}`", kernel.name));
  };
  if (job.arguments.size() != kernel.parameters.size()) throw mismatch();
  Bytes packed(kernel.parameter_bytes);
  for (std::size_t i = 0; i < job.arguments.size(); ++i) {
    const auto* scalar = std::get_if<Bytes>(&job.arguments[i]);
    const void* value = scalar != nullptr
                            ? static_cast<const void*>(scalar->data())
                            : &addresses.at(std::get<ArrayArgument>(job.arguments[i]).array);
    const auto [offset, size] = kernel.parameters[i];
    if (size != (scalar != nullptr ? scalar->size() : sizeof(sim::Address))) throw mismatch();
    std::memcpy(packed.data() + offset, value, size);
  }
  return packed;
}

/// What the host would be told before anything runs.
std::optional<Finding> refusal(const Job& job, const sim::KernelLaunch& launch,
                               const sim::KernelInfo& kernel, const sim::Program& program) {
  if (job.as_device_graph && kernel.launches_grids) {
    Finding finding{
        .kind = Kind::kLaunchFailed,
        .message = fmt::format("the graph cannot be instantiated, because {} launches kernels",
                               kernel.name),
        .why =
            "the kernels of a graph that device code can launch may not use <<<...>>> themselves.",
        .fix = "do the work in this kernel, and relaunch the graph with cudaGraphLaunch()."};
    if (kernel.launch_site != 0) {
      finding.labels = {
          {program.sites()[kernel.launch_site], "a device graph may not launch this"}};
      finding.grids = {kHost};
    }
    return finding;
  }
  const auto objection = sim::objection_to(launch, kernel, sim::kDefaultSharedLimit);
  if (!objection) return std::nullopt;
  return Finding{
      .kind = Kind::kLaunchFailed,
      .message =
          fmt::format("the host's launch of {} is refused: it has {}", kernel.name, *objection),
      .fix = "check the kernel's __launch_bounds__ and the size of its shared variables."};
}

}  // namespace

Run simulate(const sim::Program& program, const Job& job, const sim::Schedule& schedule,
             const Hooks& hooks) {
  const sim::KernelInfo* kernel = program.kernel(job.kernel);
  if (kernel == nullptr)
    throw CannotJudge(fmt::format("the program has no kernel `{}`", job.kernel));
  CheckedDevice checked(program, schedule, job.work_limits, Standard::kLab, hooks);
  sim::Device& device = checked.device();
  if (std::optional<Run> unstarted = refuse_misplaced_constant(job, checked)) return *unstarted;
  device.limits() = job.limits;
  const sim::StreamId stream = device.create_stream();
  std::vector<sim::Address> addresses;
  addresses.reserve(job.arrays.size());
  for (const Array& array : job.arrays) {
    addresses.push_back(upload(checked, stream, array, std::uint32_t(addresses.size()),
                               reinterpret_cast<sim::Address>(array.bytes.data())));
  }

  const sim::KernelLaunch launch{kernel->id, job.grid, job.block, job.shared_bytes,
                                 pack_arguments(job, *kernel, addresses)};
  const std::optional<Finding> refused = refusal(job, launch, *kernel, program);
  if (!refused) {
    device.enqueue(stream, job.as_device_graph
                               ? sim::GraphLaunch{device.add_graph({{{launch}}, true})}
                               : sim::Work(launch));
  }
  device.wait_all();
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    if (job.arrays[index].is_output) device.check_output(addresses[index]);
  }
  Run run = checked.finish();
  if (refused) {
    run.ending = Ending::kStopped;
    run.findings.push_back(*refused);
  }
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    run.arrays.push_back(
        download(job.arrays[index], *device.machine().memory.find(addresses[index])));
  }
  return run;
}

}  // namespace cdplab::execute
