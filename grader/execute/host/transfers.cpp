#include "execute/host/transfers.hpp"

#include <fmt/core.h>

#include <utility>

#include "execute/host/host_buffers.hpp"
#include "sim/address.hpp"

namespace cdplab::execute::host {
namespace {

// What a row costs besides its bytes, so that many narrow ones count too.
constexpr double kBytesOfRow = 64;

enum class Place { kPageable, kMapped, kDevice };

// One side of a copy or fill.
struct Side {
  sim::Address start = 0;
  std::size_t span = 0;
  const char* verb = "";  // `reads` or `writes`.
  bool must_be_cudas = false;
};

Place place_of(Call& call, sim::Address address) {
  if (sim::window_of(address) != sim::Window::kHost) return Place::kDevice;
  const auto extent = call.context().device.extent(address);
  return extent && address - extent->start < extent->size ? Place::kMapped : Place::kPageable;
}

bool is_on_host(Call& call, sim::Address address) {
  const Block* block = call.context().memory.find(address);
  if (block == nullptr) return place_of(call, address) == Place::kPageable;
  return block->sort == Block::Sort::kPinned || block->sort == Block::Sort::kRegistered;
}

Refusal out_of_bounds(const Side& side, const std::string& name, sim::Address start,
                      std::size_t size, Label related = {}) {
  return {.kind = Kind::kOutOfBounds,
          .problem = fmt::format("{} {} bytes at byte {} of {}, which has {}", side.verb, side.span,
                                 std::int64_t(side.start - start), name, size),
          .why =
              "a copy or fill must stay inside one allocation. CUDA refuses this one, so no "
              "byte is written.",
          .fix = "give the allocation and this call the same size, in bytes: n * sizeof(element).",
          .related = std::move(related)};
}

// CUDA cannot know where a host buffer ends, so no error code would tell the program.
Finding explain_overrun(const Call& call, const Side& side, const HostBuffer& buffer) {
  Finding finding{
      .kind = Kind::kOutOfBounds,
      .message = fmt::format("{} {}", call.name(),
                             out_of_bounds(side, buffer.name, buffer.start, buffer.size).problem),
      .labels = {{call.where(), fmt::format("this {} past its end", side.verb)}},
      .why =
          "CUDA does not know the size of a buffer on the host, so on a GPU this goes on into "
          "whatever lies behind it. Here nothing is copied.",
      .fix = "give the buffer and this call the same size, in bytes: n * sizeof(element)."};
  if (buffer.origin.where.line != 0) finding.labels.push_back(buffer.origin);
  return finding;
}

void check_pageable(Call& call, const Side& side) {
  if (call.session().registry().variables.contains(pointer_to(side.start))) {
    throw Refusal{.problem = "is given the host's name for a device variable",
                  .why =
                      "in host code, the name of a __device__ or __constant__ variable is only "
                      "a label, not its address on the GPU.",
                  .fix = "use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress."};
  }
  const std::optional<HostBuffer> buffer = host_buffer_at(call.session(), side.start, side.span);
  if (!buffer) {
    throw Refusal{.kind = Kind::kOutOfBounds,
                  .problem = side.start == 0 ? fmt::format("{} through a null pointer", side.verb)
                                             : fmt::format("{} {} bytes that are not allocated",
                                                           side.verb, side.span),
                  .why = "both sides must be allocated, and as large as the size says.",
                  .fix = "allocate the memory first, and check that the allocation succeeded."};
  }
  if (side.must_be_cudas) {
    throw Refusal{
        .problem = fmt::format("{} host memory where it expects device memory", side.verb),
        .why =
            "the destination comes first and the source second, and the direction must "
            "agree with both. Nothing is written.",
        .fix =
            "check the order of the pointers and the direction, and pass the device "
            "pointer itself: d_a, not &d_a."};
  }
  if (buffer->holds(side.start, side.span)) return;
  call.session().findings().add(explain_overrun(call, side, *buffer));
  throw Refusal{.is_explained = true};
}

void check_side(Call& call, const Side& side) {
  const Context& context = call.context();
  if (const Block* block = context.memory.origin(side.start)) {
    if (block->is_freed) {
      throw Refusal{
          .kind = Kind::kUseAfterFree,
          .problem = fmt::format("{} {} after it was freed", side.verb, block->describe()),
          .why = "on a GPU the address may by now belong to another allocation.",
          .fix = "free it after its last use.",
          .related = block->label()};
    }
    if (side.span <= block->size && side.start - block->start <= block->size - side.span) return;
    throw out_of_bounds(side, block->name.empty() ? "a block" : block->name, block->start,
                        block->size, block->label());
  }
  if (place_of(call, side.start) == Place::kPageable) return check_pageable(call, side);
  const auto extent = context.device.extent(side.start);
  if (!extent || extent->kind == sim::MemoryKind::kHeap) {
    throw Refusal{.problem = fmt::format("{} memory that the host did not allocate", side.verb),
                  .why = "host calls cannot reach a kernel's heap, shared or local memory.",
                  .fix = "let a kernel copy the data into a block from the host's cudaMalloc."};
  }
  if (side.span > extent->size - (side.start - extent->start)) {
    throw out_of_bounds(side, "a variable", extent->start, extent->size);
  }
}

std::size_t slice_bytes(const cudaPitchedPtr& array) { return array.pitch * array.ysize; }

Side side_of(const cudaPitchedPtr& array, const cudaPos& at, const cudaExtent& extent) {
  if (extent.height > 1 || extent.depth > 1) {
    if (extent.width > array.pitch) {
      throw Refusal{.code = cudaErrorInvalidPitchValue,
                    .problem = "is given rows that are wider than their pitch",
                    .why = "the pitch is the distance from one row to the next.",
                    .fix = "give both the width and the pitch in bytes."};
    }
  }
  return {.start = address_of(array.ptr) + at.z * slice_bytes(array) + at.y * array.pitch + at.x,
          .span = (extent.depth - 1) * slice_bytes(array) + (extent.height - 1) * array.pitch +
                  extent.width};
}

void* symbol_part(Call& call, const void* symbol, std::size_t bytes, std::size_t offset,
                  const char* verb) {
  const sim::Extent extent = symbol_extent(call, symbol);
  if (bytes > extent.size || offset > extent.size - bytes) {
    throw out_of_bounds({extent.start + offset, bytes, verb}, "a variable", extent.start,
                        extent.size);
  }
  return pointer_to(extent.start + offset);
}

void check_direction(bool is_valid) {
  if (is_valid) return;
  throw Refusal{.code = cudaErrorInvalidMemcpyDirection,
                .problem = "is given a direction that it cannot copy in",
                .fix = "use cudaMemcpyDefault, which goes by the pointers."};
}

// The call may return before the copy runs, and the program may then change its array.
void stage(ProcessMemory& memory, sim::Copy& copy) {
  allowance().keep(copy.bytes * copy.rows);
  Bytes buffer(copy.bytes * copy.rows);
  for (std::size_t row = 0; row < copy.rows; ++row) {
    memory.read(copy.from + row * copy.from_pitch, &buffer[row * copy.bytes], copy.bytes);
  }
  copy.from = memory.stage(std::move(buffer));
  copy.from_pitch = copy.bytes;
}

}  // namespace

cudaMemcpy3DParms copy_of_rows(void* to, std::size_t to_pitch, const void* from,
                               std::size_t from_pitch, std::size_t bytes, std::size_t rows,
                               cudaMemcpyKind kind) {
  return {.srcPtr = {pointer_to(address_of(from)), from_pitch, bytes, rows},
          .dstPtr = {to, to_pitch, bytes, rows},
          .extent = {bytes, rows, 1},
          .kind = kind};
}

cudaMemcpy3DParms copy_of_bytes(void* to, const void* from, std::size_t bytes,
                                cudaMemcpyKind kind) {
  return copy_of_rows(to, bytes, from, bytes, bytes, 1, kind);
}

cudaMemcpy3DParms copy_to_symbol(Call& call, const void* symbol, const void* from,
                                 std::size_t bytes, std::size_t offset, cudaMemcpyKind kind) {
  check_direction(kind != cudaMemcpyHostToHost && kind != cudaMemcpyDeviceToHost);
  return copy_of_bytes(symbol_part(call, symbol, bytes, offset, "writes"), from, bytes, kind);
}

cudaMemcpy3DParms copy_from_symbol(Call& call, void* to, const void* symbol, std::size_t bytes,
                                   std::size_t offset, cudaMemcpyKind kind) {
  check_direction(kind != cudaMemcpyHostToHost && kind != cudaMemcpyHostToDevice);
  return copy_of_bytes(to, symbol_part(call, symbol, bytes, offset, "reads"), bytes, kind);
}

sim::Extent symbol_extent(Call& call, const void* symbol) {
  const sim::Device& device = call.context().device;
  const Registry& registry = call.session().registry();
  std::optional<sim::Extent> extent;
  if (const auto found = registry.variables.find(symbol); found != registry.variables.end()) {
    extent = device.variable(found->second.symbol, found->second.module);
  }
  for (const ManagedVariable& variable : registry.managed) {
    if (variable.start == address_of(symbol)) extent = device.extent(address_of(symbol));
  }
  if (extent) return *extent;
  throw Refusal{.code = cudaErrorInvalidSymbol,
                .problem = "is not given a __device__ or __constant__ variable",
                .why =
                    "the symbol is the variable itself, not a string, an element or a pointer "
                    "to it.",
                .fix = "write the variable's bare name, without quotes or &."};
}

Operation copy_operation(Call& call, const cudaMemcpy3DParms& copy) {
  if (copy.srcArray != nullptr || copy.dstArray != nullptr) throw Unsupported{"with a CUDA array"};
  const int kind = copy.kind;
  check_direction(kind >= cudaMemcpyHostToHost && kind <= cudaMemcpyDefault);
  Operation operation{.type = cudaGraphNodeTypeMemcpy, .parameters = copy};
  const cudaExtent& extent = copy.extent;
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0) return operation;

  Side to = side_of(copy.dstPtr, copy.dstPos, extent);
  Side from = side_of(copy.srcPtr, copy.srcPos, extent);
  to.verb = "writes";
  from.verb = "reads";
  to.must_be_cudas = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  from.must_be_cudas = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  check_side(call, to);
  check_side(call, from);
  for (std::size_t slice = 0; slice < extent.depth; ++slice) {
    allowance().move(double(extent.height) * (double(extent.width) + kBytesOfRow));
    allowance().keep(sizeof(sim::Graph::Node));
    operation.append(sim::Copy{.to = to.start + slice * slice_bytes(copy.dstPtr),
                               .from = from.start + slice * slice_bytes(copy.srcPtr),
                               .bytes = extent.width,
                               .rows = extent.height,
                               .to_pitch = copy.dstPtr.pitch,
                               .from_pitch = copy.srcPtr.pitch});
  }
  return operation;
}

Operation fill_operation(Call& call, const cudaMemsetParams& fill) {
  require(fill.elementSize == 1 || fill.elementSize == 2 || fill.elementSize == 4);
  Operation operation{.type = cudaGraphNodeTypeMemset, .parameters = fill};
  const std::size_t bytes = fill.width * fill.elementSize;
  if (bytes == 0 || fill.height == 0) return operation;
  require(fill.height == 1 || bytes <= fill.pitch);
  check_side(call, {address_of(fill.dst), (fill.height - 1) * fill.pitch + bytes, "writes", true});
  allowance().move(double(fill.height) * (double(bytes) + kBytesOfRow));
  operation.append(sim::Fill{.to = address_of(fill.dst),
                             .value = fill.value,
                             .value_bytes = fill.elementSize,
                             .bytes = bytes,
                             .rows = fill.height,
                             .pitch = fill.pitch});
  return operation;
}

void check_still_allocated(Call& call, const HostGraph& graph) {
  for (const auto& [handle, node] : graph.nodes) {
    allowance().keep(node.operation.bytes());
    if (!node.is_enabled) continue;
    for (const sim::Graph::Node& step : node.operation.body.nodes) {
      if (const auto* copy = std::get_if<sim::Copy>(&step.work)) {
        allowance().move(double(copy->rows) * (double(copy->bytes) + kBytesOfRow));
        check_side(call, {copy->to, copy->bytes, "writes"});
        check_side(call, {copy->from, copy->bytes, "reads"});
      } else if (const auto* fill = std::get_if<sim::Fill>(&step.work)) {
        allowance().move(double(fill->rows) * (double(fill->bytes) + kBytesOfRow));
        check_side(call, {fill->to, fill->bytes, "writes"});
      }
    }
  }
}

void submit_copy(Call& call, const cudaMemcpy3DParms& copy, std::optional<cudaStream_t> stream) {
  Operation operation = copy_operation(call, copy);
  Stream& queue = call.stream(stream.value_or(nullptr));
  if (queue.capture && !stream) Call::spoil(*queue.capture, cudaErrorStreamCaptureUnsupported);
  const Place to = place_of(call, address_of(copy.dstPtr.ptr));
  const Place from = place_of(call, address_of(copy.srcPtr.ptr));
  // Even the blocking form does not wait between device blocks, and the other does wait for
  // pageable memory to be written, and for a copy within the host.
  const bool is_within_host = is_on_host(call, address_of(copy.dstPtr.ptr)) &&
                              is_on_host(call, address_of(copy.srcPtr.ptr));
  const bool waits = stream ? to == Place::kPageable || is_within_host
                            : to != Place::kDevice || from != Place::kDevice;
  if (!queue.capture && !waits && from == Place::kPageable) {
    for (auto& step : operation.body.nodes)
      stage(call.session().memory(), std::get<sim::Copy>(step.work));
  }
  const Ticket done = call.submit(queue, std::move(operation));
  if (waits && !queue.capture) call.wait(done);
}

void submit_fill(Call& call, const cudaMemsetParams& fill, std::optional<cudaStream_t> stream) {
  const Ticket done =
      call.submit(call.stream(stream.value_or(nullptr)), fill_operation(call, fill));
  if (!stream && place_of(call, address_of(fill.dst)) == Place::kMapped) call.wait(done);
}

}  // namespace cdplab::execute::host
