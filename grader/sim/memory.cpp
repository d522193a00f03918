#include "sim/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace cdplab::sim {
namespace {

constexpr std::size_t kLargestRegion = std::size_t{80} << 30;

std::uint8_t* zeroed(std::size_t size) {
  auto* block = static_cast<std::uint8_t*>(std::calloc(std::max<std::size_t>(size, 1), 1));
  // Huge pages save most faults. A block larger than this may be meant to stay mostly untouched.
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  constexpr std::size_t kLargestToFill = std::size_t{256} << 20;
  void* first = block;
  if (block != nullptr && size <= kLargestToFill && std::align(kHugePage, kHugePage, first, size))
    madvise(first, size - size % kHugePage, MADV_HUGEPAGE);
  return block;
}

}  // namespace

bool Region::reserve(bool initialized) {
  if (size > kLargestRegion) return false;
  data_storage_.reset(data = zeroed(size));
  if (!initialized) written_storage_.reset(written = zeroed(size));
  return data != nullptr && (initialized || written != nullptr);
}

void Region::expect_unset_bits() {
  if (written != nullptr || is_written_unseen) return;
  start_unset();
  std::memset(written, 0xff, size);
}

void Region::start_unset() {
  is_written_unseen = false;
  written_storage_.reset(written = zeroed(size));
  if (written == nullptr) throw std::bad_alloc();
}

void Region::mark_written(std::size_t offset, std::size_t bytes) {
  if (bytes == size) mark_all_written();
  if (written != nullptr) std::memset(written + offset, 0xff, bytes);
}

void Region::mark_all_written() {
  written_storage_.reset(written = nullptr);
  origins.clear();
}

void Region::notice_if_all_written() {
  if (written == nullptr || size == 0 || written[known_unset_] != 0xff) return;
  // Bytes are all alike if each equals the next, and that is the quickest way to ask.
  if (std::memcmp(written, written + 1, size - 1) == 0) return mark_all_written();
  const auto is_unset = [](std::uint8_t bits) { return bits != 0xff; };
  known_unset_ = std::size_t(std::find_if(written, written + size, is_unset) - written);
}

void Region::release() {
  is_live = false;
  data_storage_.reset(data = nullptr);
  mark_all_written();
}

Region* GlobalMemory::allocate(RegionKind kind, std::size_t size, bool initialized) {
  Region region;
  region.kind = kind;
  region.id = std::uint32_t(regions_.size());
  region.start = global_address(region.id);
  region.size = size;
  if (region.id == kMaxRegions || !region.reserve(initialized)) return nullptr;
  return &regions_.emplace_back(std::move(region));
}

Region* GlobalMemory::map(Address start, std::uint8_t* data, std::size_t size) {
  Region* region = allocate(RegionKind::kMapped, 0, true);
  if (region == nullptr) return nullptr;
  region->data = data;
  region->size = size;
  region->is_written_unseen = true;
  region->start = start;
  // Whatever was mapped here before is dead, and would hide the new region.
  mapped_.erase(mapped_.lower_bound(region->start), mapped_.lower_bound(region->start + size));
  return mapped_[region->start] = region;
}

const Region* GlobalMemory::find(Address address) const {
  if (window_of(address) == Window::kGlobal) {
    const std::uint32_t id = region_of(address);
    if (id >= regions_.size() || regions_[id].kind == RegionKind::kMapped) return nullptr;
    return &regions_[id];
  }
  auto after = mapped_.upper_bound(address);
  if (after == mapped_.begin()) return nullptr;
  const Region* region = (--after)->second;
  return region->holds(address, 0) ? region : nullptr;
}

Region* GlobalMemory::find(Address address) {
  const Region* region = std::as_const(*this).find(address);
  return region == nullptr ? nullptr : &regions_[region->id];
}

}  // namespace cdplab::sim
