// The copies and fills. Each has a blocking form and one for a stream.

#include <fmt/core.h>

#include "execute/host/transfers.hpp"

namespace cdplab::execute::host {
namespace {

using MaybeStream = std::optional<cudaStream_t>;

cudaError_t copy_call(const char* name, const cudaMemcpy3DParms& copy, MaybeStream stream = {}) {
  return api(name, [&](Call& call) { submit_copy(call, copy, stream); });
}

// A repeated byte such as 0x3f3f3f3f gets no warning: the fill then gives the value that was meant.
void warn_of_wide_value(Call& call, int value) {
  const unsigned byte = unsigned(value) & 0xffU;
  if ((value >= -128 && value <= 255) || unsigned(value) == byte * 0x0101'0101U) return;
  call.session().findings().add(
      {.kind = Kind::kInvalidCall,
       .severity = Severity::kWarning,
       .message = fmt::format("{} is given {}, which does not fit a byte", call.name(), value),
       .labels = {{call.where(), fmt::format("this sets each byte to {}", byte)}},
       .why = "it fills bytes, not elements, and keeps only the value's lowest byte.",
       .fix = "fill the array with a small kernel, or copy the values from the host."});
}

cudaError_t fill_call(const char* name, const cudaPitchedPtr& array, int value,
                      const cudaExtent& extent, MaybeStream stream = {}) {
  return api(name, [&](Call& call) {
    warn_of_wide_value(call, value);
    for (std::size_t slice = 0; slice < extent.depth; ++slice) {
      if (slice > 0) allowance().call();
      const cudaMemsetParams fill{
          .dst = pointer_to(address_of(array.ptr) + slice * array.pitch * array.ysize),
          .pitch = array.pitch,
          .value = unsigned(value) & 0xffU,
          .elementSize = 1,
          .width = extent.width,
          .height = extent.height};
      submit_fill(call, fill, stream);
    }
  });
}

}  // namespace

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return copy_call(__func__, copy_of_bytes(to, from, bytes, kind));
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy_call(__func__, copy_of_bytes(to, from, bytes, kind), stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_call(__func__, copy_of_rows(to, to_pitch, from, from_pitch, bytes, rows, kind));
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t bytes, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_call(__func__, copy_of_rows(to, to_pitch, from, from_pitch, bytes, rows, kind),
                   stream);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return api(__func__, [&](Call& call) { submit_copy(call, in(copy)); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  return api(__func__, [&](Call& call) { submit_copy(call, in(copy), stream); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return api(__func__, [&](Call& call) {
    submit_copy(call, copy_to_symbol(call, symbol, from, bytes, offset, kind));
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    submit_copy(call, copy_to_symbol(call, symbol, from, bytes, offset, kind), stream);
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return api(__func__, [&](Call& call) {
    submit_copy(call, copy_from_symbol(call, to, symbol, bytes, offset, kind));
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    submit_copy(call, copy_from_symbol(call, to, symbol, bytes, offset, kind), stream);
  });
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return fill_call(__func__, {to, bytes}, value, {bytes, 1, 1});
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return fill_call(__func__, {to, bytes}, value, {bytes, 1, 1}, stream);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t bytes, size_t rows) {
  return fill_call(__func__, {to, pitch}, value, {bytes, rows, 1});
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t bytes, size_t rows,
                              cudaStream_t stream) {
  return fill_call(__func__, {to, pitch}, value, {bytes, rows, 1}, stream);
}

cudaError_t cudaMemset3D(cudaPitchedPtr array, int value, cudaExtent extent) {
  return fill_call(__func__, array, value, extent);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr array, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return fill_call(__func__, array, value, extent, stream);
}

}  // extern "C"
}  // namespace cdplab::execute::host
