#include "explain/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "analysis/pointee.hpp"
#include "sim/exec/handlers.hpp"
#include "sim/machine.hpp"

namespace cdplab::explain {
namespace {

using sim::Problem;

bool points_into(const std::vector<LaunchArgument>& arguments, const std::string& block) {
  return std::ranges::any_of(arguments, [&](const LaunchArgument& argument) {
    return argument.array == block || points_into(argument.members, block);
  });
}

/// A finished grid that was given the block, and has one thread for each element that is set.
const Grid* grid_that_set(const sim::Region& region, std::size_t elements,
                          const FaultScene& scene) {
  const std::vector<Grid>& grids = scene.narrator.recorder.grids();
  const std::string block = analysis::Pointee::of(region).name;
  const auto found = std::find_if(grids.rbegin(), grids.rend(), [&](const Grid& grid) {
    return grid.exited_at != 0 && grid.grid.volume() * grid.block.volume() == elements &&
           points_into(grid.arguments.values(), block);
  });
  return found == grids.rend() ? nullptr : &*found;
}

bool blame_short_filling(Finding& finding, std::size_t set_bytes, const FaultScene& scene) {
  const sim::Region& region = *scene.fault.region;
  const auto filling = scene.fillings.find(region.id);
  if (filling == scene.fillings.end() || filling->second.bytes != set_bytes) return false;
  const std::size_t element = scene.narrator.element_bytes(region, scene.fault.bytes);
  const std::string sets = fmt::format("this sets only {} of the {} bytes", set_bytes, region.size);
  if (set_bytes * element != region.size) {
    scene.narrator.label(finding, filling->second.site, sets);
    finding.fix = fmt::format(
        "if that call should set it all, give it the size in bytes, {}. sizeof of a pointer is "
        "only 8.",
        region.size);
    return true;
  }
  scene.narrator.blame(finding, filling->second.site, sets + ", one for each element");
  finding.why = fmt::format("the size of a {} is in bytes, and each element takes {}.",
                            filling->second.is_copy ? "copy" : "memset", element);
  finding.fix = "multiply the count by sizeof the element's type, here and in any copy back.";
  return true;
}

/// The same few bytes are unset in each of many records, as when a struct's member is left out.
bool blame_unset_member(Finding& finding, const sim::Region& region) {
  constexpr std::size_t kLargestRecord = 64;
  const std::span written(region.written, region.size);
  for (std::size_t record = 2; record <= std::min(kLargestRecord, region.size / 2); ++record) {
    if (region.size % record != 0 ||
        !std::equal(written.begin() + record, written.end(), written.begin()))
      continue;
    const auto is_unset = [](std::uint8_t bits) { return bits != 0xff; };
    const auto first = std::ranges::find_if(written, is_unset);
    const auto end = std::find_if_not(first, written.begin() + record, is_unset);
    finding.why = fmt::format(
        "in every {} bytes of it, bytes {} to {} are unset, as when one member of a struct is "
        "left out.",
        record, first - written.begin(), end - written.begin() - 1);
    finding.fix = "set that member in each element too, or start each element as `= {}`.";
    return true;
  }
  return false;
}

/// The compiler reads an object's table of virtual functions on the line of the call.
bool calls_through_pointer_at(Site site, const sim::Code& code) {
  return std::ranges::any_of(code.functions, [&](const sim::Function& function) {
    return std::ranges::any_of(function.ops, [&](const sim::Op& op) {
      return op.run == sim::exec::call_indirect &&
             on_same_line(code.sites[op.site], code.sites[site]);
    });
  });
}

/// The copy that put an address of the host's into a block that the grid was given.
Site copy_of_host_address(const FaultScene& scene) {
  constexpr std::size_t kMostSearched = std::size_t{1} << 20;
  const std::vector<LaunchArgument> arguments = scene.grid()->arguments.values();
  for (const auto& [id, filling] : scene.fillings) {
    const sim::Region& region = scene.machine.memory.regions()[id];
    if (!region.is_live || !filling.is_copy ||
        !points_into(arguments, analysis::Pointee::of(region).name)) {
      continue;
    }
    const std::size_t end = std::min(region.size, kMostSearched);
    for (std::size_t at = 0; at + sizeof(sim::Address) <= end; at += sizeof(sim::Address)) {
      sim::Address held = 0;
      std::memcpy(&held, region.data + at, sizeof held);
      // Linux puts a program, its heap and its stack between 2^46 and 2^47.
      if (held >> 46 == 1 && scene.machine.memory.find(held) == nullptr) return filling.site;
    }
  }
  return 0;
}

bool has_managed_argument(const FaultScene& scene) {
  const std::vector<LaunchArgument> arguments = scene.grid()->arguments.values();
  return std::ranges::any_of(scene.machine.memory.regions(), [&](const sim::Region& region) {
    return region.kind == sim::RegionKind::kMapped &&
           points_into(arguments, analysis::Pointee::of(region).name);
  });
}

}  // namespace

const Grid* FaultScene::grid() const {
  const GridIndex index = narrator.recorder.reference_to(fault.thread).grid;
  return index == kHost ? nullptr : &narrator.recorder.grids()[index];
}

void diagnose_unset(Finding& finding, const FaultScene& scene) {
  const sim::Region& region = *scene.fault.region;
  if (region.kind == sim::RegionKind::kShared) {
    finding.why =
        "shared memory starts with no set values in every block of every launch, and keeps nothing "
        "from one to the next. A GPU may leave the old values there by luck.";
    finding.fix =
        "have the block set it, and call __syncthreads() before other threads read it. A thread "
        "that returns early leaves its part unset. What must outlast the block belongs in global "
        "memory.";
    return;
  }
  if (region.written == nullptr || !region.is_live) return;
  const auto set_bytes =
      std::size_t(std::count(region.written, region.written + region.size, 0xff));
  if (set_bytes == 0 || set_bytes == region.size ||
      blame_short_filling(finding, set_bytes, scene) || blame_unset_member(finding, region)) {
    return;
  }

  // A copy to the host tells nothing of the elements, so each usual size is tried.
  for (const std::size_t element : {scene.narrator.element_bytes(region, 4), std::size_t{8},
                                    std::size_t{2}, std::size_t{1}, std::size_t{16}}) {
    if (set_bytes % element != 0 || region.size % element != 0) continue;
    const Grid* writer = grid_that_set(region, set_bytes / element, scene);
    if (writer == nullptr) continue;
    scene.narrator.blame(finding, writer->launch_site,
                         fmt::format("this launches {} threads for {} elements",
                                     set_bytes / element, region.size / element));
    finding.why =
        "each thread sets one element, and no thread is there for the rest. Dividing a count by "
        "the block's size rounds down.";
    finding.fix =
        "round the number of blocks up, as in (n + threads - 1) / threads, and let the threads "
        "past the end do nothing.";
    return;
  }
}

void diagnose_host_pointer(Finding& finding, const FaultScene& scene) {
  const sim::Fault& fault = scene.fault;
  if (scene.grid() == nullptr || !scene.narrator.recorder.is_grid(fault.thread.task)) return;
  const Site copy = copy_of_host_address(scene);
  if (!fault.is_write && fault.bytes == sizeof(sim::Address) &&
      calls_through_pointer_at(fault.site, scene.machine.code) &&
      (copy != 0 || has_managed_argument(scene))) {
    finding.message = "a thread calls a virtual function of an object that the host built";
    if (!finding.labels.empty())
      finding.labels.front().text = scene.narrator.thread(fault.thread) + " calls it here";
    if (copy != 0)
      scene.narrator.blame(finding, copy, "the object is copied here, with the host's table");
    finding.why =
        "an object holds a pointer to the table of virtual functions of the side that built it. "
        "Neither a copy nor managed memory changes that pointer.";
    finding.fix =
        "construct the object in a kernel, as with `new (memory) Type(...)`, and pass that kernel "
        "only plain values.";
  } else if (copy != 0) {
    scene.narrator.blame(finding, copy, "this copies the pointer, but not what it points to");
    finding.fix =
        "give what it points to a cudaMalloc() and a cudaMemcpy() of its own, and store that "
        "device "
        "pointer in the data before copying it.";
  }
}

void diagnose(Finding& finding, const FaultScene& scene) {
  const sim::Fault& fault = scene.fault;
  if (fault.region == nullptr) {
    if (fault.problem == Problem::kHostPointer) diagnose_host_pointer(finding, scene);
  } else if (fault.problem == Problem::kOutOfBounds) {
    diagnose_overrun(finding, scene);
  } else if (finding.kind == Kind::kUninitializedRead) {
    diagnose_unset(finding, scene);
  }
}

}  // namespace cdplab::explain
