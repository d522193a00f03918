#include "execute/host/managed_state.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "execute/host/shared_memory.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

wire::Range all_of(const sim::Region& region) { return {region.start, region.start + region.size}; }

bool has_unexplained_byte(const sim::Region& region, std::size_t offset, std::size_t bytes) {
  for (std::size_t at = offset; at < offset + bytes; ++at) {
    if (region.data[at] != 0 && region.written[at] == 0 &&
        region.origins.at(at) == sim::kNeverWritten) {
      return true;
    }
  }
  return false;
}

}  // namespace

void ManagedState::add(sim::Address start) {
  device_->start_unset(start);
  blocks_[start].resize((device_->extent(start)->size + page_bytes() - 1) / page_bytes());
}

void ManagedState::note_touch(const sim::Region& region, wire::Range range) {
  const auto block = blocks_.find(region.start);
  if (block == blocks_.end()) return;
  for (std::size_t page = (range.begin - region.start) / page_bytes();
       page * page_bytes() < range.end - region.start; ++page) {
    block->second[page] = std::max(block->second[page], Page::kTouched);
  }
}

template <typename Visit>
void ManagedState::for_each_open_page(const sim::Region& region, wire::Range range,
                                      const Visit& visit) {
  const auto block = blocks_.find(region.start);
  if (block == blocks_.end() || region.written == nullptr) return;
  const std::size_t first = (range.begin - region.start) / page_bytes();
  const std::size_t end = (range.end - region.start + page_bytes() - 1) / page_bytes();
  // Where the system will not say, all seem to exist, and so nothing is reported.
  std::vector<unsigned char> exists(end - first, 1);
  mincore(region.data + first * page_bytes(), exists.size() * page_bytes(), exists.data());
  for (std::size_t page = first; page < end && region.written != nullptr; ++page) {
    Page& state = block->second[page];
    if ((exists[page - first] & 1) != 0 && state != Page::kSet) visit(state, page * page_bytes());
  }
}

void ManagedState::find_unseen_writes(const sim::Region& region, wire::Range range) {
  for_each_open_page(region, range, [&](Page& page, std::size_t offset) {
    const std::size_t bytes = std::min(page_bytes(), region.size - offset);
    if (page == Page::kUntouched || region.is_defined(offset, bytes) ||
        has_unexplained_byte(region, offset, bytes)) {
      page = Page::kSet;
      device_->host_writes(region.start + offset, bytes);
    }
  });
}

void ManagedState::before_running() {
  for (const auto& [start, pages] : blocks_) {
    const sim::Region& region = *device_->machine().memory.find(start);
    find_unseen_writes(region, all_of(region));
  }
}

void ManagedState::after_running() {
  for (const auto& [start, pages] : blocks_) {
    const sim::Region& region = *device_->machine().memory.find(start);
    for_each_open_page(region, all_of(region),
                       [](Page& page, std::size_t /*offset*/) { page = Page::kTouched; });
  }
}

}  // namespace cdplab::execute::host
