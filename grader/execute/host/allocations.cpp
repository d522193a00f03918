#include "execute/host/allocations.hpp"

#include <fmt/core.h>

#include <utility>

#include "execute/host/allowance.hpp"
#include "model/h100.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

bool is_shared(const Block& block) {
  return block.sort == Block::Sort::kManaged || block.sort == Block::Sort::kPinned;
}

Refusal bad_free(std::string problem, std::string why, std::string fix, Label related = {}) {
  return {.kind = Kind::kInvalidFree,
          .problem = std::move(problem),
          .why = std::move(why),
          .fix = std::move(fix),
          .related = std::move(related)};
}

}  // namespace

std::string Block::describe() const {
  return name.empty() ? fmt::format("a block of {} bytes", size) : name;
}

Label Block::label() const {
  if (is_borrowed) return {};
  if (is_freed) return {freed_at, "it was freed here"};
  return {allocated_at, fmt::format("its {} bytes are allocated here", size)};
}

Allocations::~Allocations() {
  for (const auto& [start, block] : blocks_) {
    if (is_shared(block)) shared_->release(start);
  }
}

std::uint8_t* Allocations::place_on_host(Block& block) {
  if (is_shared(block)) {
    const SharedMemory::Piece* piece = shared_->add(block.size, block.name);
    if (piece == nullptr) return nullptr;
    block.start = piece->start;
  }
  if (std::uint8_t* data = shared_->data(block.start, block.size)) return data;
  return (mirrors_[block.start] = {.now = Bytes(block.size)}).now.data();
}

void* Allocations::add(Block block) {
  require(block.size <= h100::kFreeMemoryBytes - device_bytes_, cudaErrorMemoryAllocation);
  allowance().keep(block.size);
  if (block.sort == Block::Sort::kDevice) {
    block.start = device_->allocate(block.size, block.name);
    if (block.start != 0) device_bytes_ += block.size;
  } else if (std::uint8_t* data = place_on_host(block)) {
    device_->map(block.start, data, block.size, block.name);
  }
  if (block.start == 0) throw Unsupported{"of more memory than this machine can give"};
  sim::Machine& machine = device_->machine();
  sim::Region& region = *machine.memory.find(block.start);
  region.allocated_at = machine.add_site(block.allocated_at);
  region.pitch = block.pitch;
  if (block.sort == Block::Sort::kManaged) managed_.add(block.start);
  const sim::Address start = block.start;
  blocks_[start] = std::move(block);
  return pointer_to(start);
}

void Allocations::borrow(sim::Address start, std::size_t bytes, std::string name) {
  blocks_[start] = {.start = start, .size = bytes, .is_borrowed = true, .name = std::move(name)};
}

std::vector<const Block*> Allocations::live_blocks() const {
  std::vector<const Block*> live;
  for (const auto& [start, block] : blocks_) {
    if (!block.is_freed) live.push_back(&block);
  }
  return live;
}

const Block* Allocations::find(sim::Address address) const {
  auto after = blocks_.upper_bound(address);
  if (after == blocks_.begin()) return nullptr;
  const Block& block = (--after)->second;
  return address - block.start < block.size ? &block : nullptr;
}

const Block* Allocations::origin(sim::Address address) const {
  if (sim::window_of(address) != sim::Window::kGlobal) return find(address);
  return find(sim::global_address(sim::region_of(address)));
}

bool Allocations::overlaps(sim::Address start, std::size_t bytes) const {
  const auto next = blocks_.upper_bound(start);
  return find(start) != nullptr || (next != blocks_.end() && next->first - start < bytes);
}

void Allocations::check_free(sim::Address start, bool pinned) const {
  const Block* block = origin(start);
  if (block == nullptr || block->sort == Block::Sort::kRegistered) {
    const auto extent = device_->extent(start);
    if (extent && extent->kind == sim::MemoryKind::kHeap) {
      throw bad_free("is given memory that a kernel allocated",
                     "the device heap is apart from the host's allocations, and host calls cannot "
                     "touch it.",
                     "free it in a kernel.");
    }
    throw bad_free("is given a pointer that CUDA did not allocate",
                   "each allocator takes back only its own blocks.",
                   "pair cudaMalloc and cudaMallocManaged with cudaFree, cudaMallocHost with "
                   "cudaFreeHost, and malloc with free. cudaDeviceReset() frees all of CUDA's.");
  }
  if (block->is_borrowed) {
    throw bad_free(fmt::format("frees {}, which belongs to the caller", block->name),
                   "the caller has allocated it, and still needs it.",
                   "free only what this function allocates.");
  }
  if (block->is_freed) {
    throw bad_free(fmt::format("frees {} a second time", block->describe()),
                   "on a GPU the address may by now belong to another allocation.",
                   "free each block once.", block->label());
  }
  if (block->start != start) {
    throw bad_free(fmt::format("is not given the start of {}", block->describe()),
                   "only a whole allocation can be freed.",
                   "keep the pointer that the allocation gave, and free that.", block->label());
  }
  if ((block->sort == Block::Sort::kPinned) != pinned) {
    throw bad_free(fmt::format("cannot free {}", block->describe()),
                   "pinned host memory and device memory have different allocators.",
                   pinned ? "use cudaFree." : "use cudaFreeHost.", block->label());
  }
}

void Allocations::mark_freed(sim::Address start, const SourceLocation& where) {
  Block& block = blocks_.at(start);
  block.is_freed = true;
  block.freed_at = where;
  freed_.push_back(start);
}

std::vector<sim::Address> Allocations::release_freed() {
  std::vector<sim::Address> unmirrored;
  for (const sim::Address start : std::exchange(freed_, {})) {
    const auto block = blocks_.find(start);
    if (block == blocks_.end() || !block->second.is_freed) continue;
    release(block->second);
    if (mirrors_.erase(start) != 0) unmirrored.push_back(start);
  }
  return unmirrored;
}

void Allocations::release(const Block& block) {
  sim::Machine& machine = device_->machine();
  if (sim::Region* region = machine.memory.find(block.start)) {
    region->freed_at = machine.add_site(block.freed_at);
  }
  managed_.remove(block.start);
  device_->release(block.start);
  allowance().give_back(block.size);
  if (is_shared(block)) shared_->release(block.start);
  if (block.sort == Block::Sort::kDevice) device_bytes_ -= block.size;
  if (block.sort == Block::Sort::kRegistered) blocks_.erase(sim::Address{block.start});
}

}  // namespace cdplab::execute::host
