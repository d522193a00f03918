/// @file
/// Copies and fills: what CUDA refuses, and when it makes the host wait.
#pragma once

#include "execute/host/call.hpp"

namespace cdplab::execute::host {

/// Every form of copy, as the most general one.
[[nodiscard]] cudaMemcpy3DParms copy_of_rows(void* to, std::size_t to_pitch, const void* from,
                                             std::size_t from_pitch, std::size_t bytes,
                                             std::size_t rows, cudaMemcpyKind kind);
[[nodiscard]] cudaMemcpy3DParms copy_of_bytes(void* to, const void* from, std::size_t bytes,
                                              cudaMemcpyKind kind);
[[nodiscard]] cudaMemcpy3DParms copy_to_symbol(Call& call, const void* symbol, const void* from,
                                               std::size_t bytes, std::size_t offset,
                                               cudaMemcpyKind kind);
[[nodiscard]] cudaMemcpy3DParms copy_from_symbol(Call& call, void* to, const void* symbol,
                                                 std::size_t bytes, std::size_t offset,
                                                 cudaMemcpyKind kind);

/// The device variable that host code knows by this address.
[[nodiscard]] sim::Extent symbol_extent(Call& call, const void* symbol);

/// Both check the memory on each side.
[[nodiscard]] Operation copy_operation(Call& call, const cudaMemcpy3DParms& copy);
[[nodiscard]] Operation fill_operation(Call& call, const cudaMemsetParams& fill);

/// Refuses a graph whose copies or fills use memory that has been freed since they were added.
void check_still_allocated(Call& call, const HostGraph& graph);

/// @param stream Nothing for the blocking form of the call.
void submit_copy(Call& call, const cudaMemcpy3DParms& copy,
                 std::optional<cudaStream_t> stream = {});
void submit_fill(Call& call, const cudaMemsetParams& fill, std::optional<cudaStream_t> stream = {});

}  // namespace cdplab::execute::host
