#include "execute/job_arrays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute {
namespace {

sim::Address place_of(const Array& array, sim::Device& device) {
  if (array.is_constant) return device.variable(array.name).value_or(sim::Extent()).start;
  const sim::Address address = device.allocate(array.bytes.size(), array.name, array.element_bytes);
  if (address != 0) return address;
  throw CannotJudge(fmt::format("there is no room for the array `{}`", array.name));
}

}  // namespace

std::optional<Run> refuse_misplaced_constant(const Job& job, CheckedDevice& checked) {
  for (const Array& array : job.arrays) {
    if (!array.is_constant) continue;
    const std::optional<sim::Extent> found = checked.device().variable(array.name);
    if (found && found->kind == sim::MemoryKind::kConstant) continue;
    Run unstarted = checked.finish();
    unstarted.ending = Ending::kStopped;
    unstarted.findings.push_back(
        {.kind = Kind::kWrongSignature,
         .message = fmt::format("{} must be a __constant__ variable", array.name),
         .why = "the lab fills it, by its name, before the launch.",
         .fix = "declare it as the skeleton does, without static or a namespace."});
    return unstarted;
  }
  return std::nullopt;
}

sim::Address upload(CheckedDevice& checked, sim::StreamId stream, const Array& array,
                    std::uint32_t number, sim::Address from) {
  sim::Device& device = checked.device();
  const sim::Address address = place_of(array, device);
  checked.trace(address, number, array);
  device.machine().memory.find(address)->tolerates_same_value = array.tolerates_same_value;
  if (array.initialized) {
    device.enqueue(stream, sim::Copy{address, from, array.bytes.size()});
    device.wait_all();
  }
  return address;
}

ArrayResult download(const Array& array, std::span<const std::uint8_t> data,
                     const std::uint8_t* written) {
  ArrayResult result{.bytes = Bytes(data.begin(), data.end())};
  const std::vector<Member> members =
      array.members.empty() ? std::vector{Member{.bytes = array.element_bytes}} : array.members;
  std::uint32_t number = 0;
  for (std::size_t at = 0; written != nullptr && at < data.size(); at += array.element_bytes) {
    for (const Member& member : members) {
      const std::span bits(written + at + member.offset, member.bytes);
      if (std::ranges::count(bits, 0xff) != std::ssize(bits))
        result.uninitialized.push_back(number);
      ++number;
    }
  }
  return result;
}

ArrayResult download(const Array& array, const sim::Region& region) {
  return download(array, {region.data, region.size}, region.written);
}

}  // namespace cdplab::execute
