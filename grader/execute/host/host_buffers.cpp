#include "execute/host/host_buffers.hpp"

#include <fmt/core.h>

namespace cdplab::execute::host {
namespace {

using Area = wire::Location::Area;

std::optional<HostBuffer> variable_at(const compile::HostProgram& host, const wire::Location& place,
                                      sim::Address address, std::size_t bytes) {
  std::optional<HostBuffer> found;
  for (const compile::HostVariable& variable : host.variables) {
    const compile::CodeRange& scope = variable.scope;
    const bool is_there = place.area == Area::kFrame
                              ? scope.begin <= place.line && place.line < scope.end
                              : variable.is_static();
    const sim::Address start = place.base + variable.offset;
    if (!is_there || address - start >= variable.size) continue;
    found = {variable.name,
             start,
             variable.size,
             {{host.files[scope.file].name, scope.line},
              fmt::format("its {} bytes are declared here", variable.size)}};
    // Variables that are never alive together may share their place.
    if (found->holds(address, bytes)) break;
  }
  return found;
}

}  // namespace

std::optional<HostBuffer> host_buffer_at(Session& session, sim::Address address,
                                         std::size_t bytes) {
  if (const SharedMemory::Piece* piece = session.shared().nearest(address)) {
    if (piece->is_freed) return std::nullopt;
    return HostBuffer{piece->name.empty() ? "a block" : piece->name, piece->start, piece->size};
  }
  const wire::Location place = session.memory().locate(address, bytes);
  if (place.area == Area::kUnmapped) return std::nullopt;
  if (place.area == Area::kHeap) {
    return HostBuffer{"a block of the host's heap",
                      place.base,
                      place.size,
                      {session.host().line_at(place.line),
                       fmt::format("its {} bytes are allocated here", place.size)}};
  }
  return variable_at(session.host(), place, address, bytes)
      .value_or(HostBuffer{"", address, bytes});
}

}  // namespace cdplab::execute::host
