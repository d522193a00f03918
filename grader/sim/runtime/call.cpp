#include "sim/runtime/call.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "sim/exec/interpreter.hpp"
#include "sim/exec/places.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim {
namespace {

void announce_word(const Call& call, const Warp& warp, Access::Sort sort, const Place& place,
                   Address address, unsigned bytes, std::uint64_t value) {
  if (place.region == nullptr || place.region->kind == RegionKind::kConstant) return;
  const unsigned lane = call.thread().index % kWarpSize;
  std::array<Address, kWarpSize> addresses{};
  std::array<std::uint64_t, kWarpSize> values{};
  addresses[lane] = address;
  values[lane] = value;
  call.machine.announce(&Observer::on_access, Access{.sort = sort,
                                                     .warp = &warp,
                                                     .lanes = lane_bit(lane),
                                                     .region = place.region,
                                                     .addresses = addresses.data(),
                                                     .bytes = bytes,
                                                     .site = call.site(),
                                                     .element_bytes = bytes,
                                                     .values = {values.data()}});
}

bool is_all_set(const std::uint8_t* written, std::size_t bytes) {
  return written == nullptr ||
         std::all_of(written, written + bytes, [](std::uint8_t bits) { return bits == 0xff; });
}

}  // namespace

void Call::copy_argument(std::size_t index, void* to, std::size_t bytes) const {
  if (index >= site_.arguments.size()) return;
  Frame& frame = *cursor_.frame;
  const Place place = start_of(frame).after(frame.byte_index(lane_, site_.arguments[index].offset));
  bytes = std::min<std::size_t>(bytes, site_.arguments[index].size);
  std::copy_n(place.data, bytes, static_cast<std::uint8_t*>(to));
  if (!is_all_set(place.written, bytes)) {
    report_undefined(cursor_, op_, lane_, origin_at(cursor_, op_, lane_, place),
                     "in a call of the CUDA runtime");
  }
}

std::uint64_t Call::read(Address address, unsigned bytes, const char* use) const {
  const Place place = locate(cursor_, op_, lane_, address, bytes, false);
  if (place.data == nullptr) return 0;
  announce_word(*this, cursor_.warp, Access::Sort::kRead, place, address, bytes, 0);
  if (!is_all_set(place.written, bytes)) {
    report_undefined(cursor_, op_, lane_, origin_at(cursor_, op_, lane_, place), use);
  }
  std::uint64_t value = 0;
  std::memcpy(&value, place.data, bytes);
  return value;
}

std::string Call::read_text(Address address, std::size_t longest) const {
  const Region* region = machine.memory.find(address);
  if (region != nullptr && region->kind == RegionKind::kConstant && region->holds(address, 1)) {
    const std::string_view rest(
        reinterpret_cast<const char*>(region->data) + (address - region->start),
        region->start + region->size - address);
    const std::size_t end = std::min(rest.substr(0, longest).find('\0'), longest);
    machine.budget.spend(std::min(end, rest.size()));
    if (end <= rest.size()) return std::string(rest.substr(0, end));
  }
  std::string text;
  while (text.size() < longest) {
    const auto letter = char(read(address++, 1, "by printing it"));
    if (letter == '\0') break;
    text += letter;
    machine.budget.spend(Effort::kUnitsInStep);
    machine.check_limits(thread().id(), site());
  }
  return text;
}

void Call::write(Address address, unsigned bytes, std::uint64_t value) const {
  const Place place = locate(cursor_, op_, lane_, address, bytes, true);
  if (place.data == nullptr) return;
  announce_word(*this, cursor_.warp, Access::Sort::kWrite, place, address, bytes, value);
  if (place.region != nullptr && std::memcmp(place.data, &value, bytes) != 0) {
    machine.progress.note_change();
  }
  std::memcpy(place.data, &value, bytes);
  if (place.written != nullptr) std::memset(place.written, 0xff, bytes);
}

const Function* Call::kernel_at(Address address) const {
  const std::vector<Function>& functions = machine.code.functions;
  const std::uint64_t id = without_window(address);
  const bool is_function = window_of(address) == Window::kFunction && id < functions.size();
  return is_function && functions[id].is_kernel ? &functions[id] : nullptr;
}

ThreadState& Call::state() const {
  block().thread_states.resize(block().threads);
  return block().thread_states[thread().index];
}

Fault Call::fault(Problem problem, std::string detail) const {
  Fault fault = cursor_.fault(problem, op_, lane_);
  fault.result_is_read = result_is_read_;
  fault.detail = std::move(detail);
  return fault;
}

CudaError Call::refuse(CudaError code, Problem problem, std::string detail) const {
  state().last_error = code;
  machine.report(fault(problem, std::move(detail)));
  return code;
}

TaskId Call::enqueue(Task draft) const {
  ++machine.device_tasks;
  if (draft.parent == nullptr) draft.parent = &task();
  draft.launcher = thread().id();
  draft.site = site();
  machine.progress.note_change();
  const TaskId id = machine.tasks.enqueue(std::move(draft), thread());
  machine.budget.count_launch(machine.tasks.open_task(id), *cursor_.frame);
  return id;
}

const RuntimeFunction* find_runtime_function(std::string_view symbol) {
  constexpr std::string_view kDeviceRuntime = "__cudaCDP2";
  constexpr std::string_view kPerThreadTwin = "_ptsz";
  std::string name(symbol);
  if (name.starts_with(kDeviceRuntime)) {
    name.replace(0, kDeviceRuntime.size(), "cuda");
  } else if (name.starts_with("cuda") && !name.starts_with("cudaGraph")) {
    return nullptr;  // The runtime of before CUDA 12, whose rules differ.
  }
  if (name.ends_with(kPerThreadTwin)) name.resize(name.size() - kPerThreadTwin.size());
  for (const auto family : {launch_functions(), stream_functions(), memory_functions(),
                            output_functions(), query_functions(), graph_functions()}) {
    const auto found = std::ranges::find(family, name, &RuntimeFunction::name);
    if (found != family.end()) return &*found;
  }
  return nullptr;
}

Flow call_runtime(Cursor& cursor, const Op& op, const Function& callee, const CallSite& site,
                  bool result_is_read) {
  Machine& machine = cursor.machine;
  if (callee.runtime->is_visible) {
    if (const Flow flow = await_turn(cursor, Visible::kCall); flow != Flow::kNext) return flow;
  }
  const std::uint64_t tasks_before = machine.device_tasks;
  const std::uint64_t refusals_before = machine.runtime.heap_refusals;
  const std::size_t result_bytes = std::min<std::size_t>(site.result.size, sizeof(std::uint64_t));
  cursor.warp.order.for_each(cursor.lanes, [&](unsigned lane) {
    const Call call(cursor, op, site, lane, result_is_read);
    const std::uint64_t result = callee.runtime->run(call);
    const std::size_t index = cursor.frame->byte_index(lane, site.result.offset);
    for (std::size_t i = 0; i < result_bytes; ++i) {
      cursor.frame->bytes[index + i] = std::uint8_t(result >> 8 * i);
      cursor.frame->written[index + i] = 0xff;
    }
    ++machine.clock;
    machine.check_limits(call.thread().id(), call.site());
  });
  // Asking a full heap again is waiting for another thread to free something.
  if (machine.runtime.heap_refusals != refusals_before &&
      machine.progress.is_spin(cursor.warp, op, 0)) {
    cursor.strand().stood_back = true;
    return cursor.leave(Flow::kReselect);
  }
  const bool children_go_first = machine.device_tasks != tasks_before &&
                                 machine.schedule.children != Schedule::Children::kLast;
  return children_go_first ? cursor.leave(Flow::kPause) : Flow::kNext;
}

}  // namespace cdplab::sim
