#include "sim/exec/places.hpp"

#include <cstdlib>

namespace cdplab::sim {
namespace {

/// A GPU seldom notices an access this near its array, so the run goes on without it.
constexpr std::int64_t kNearMiss = 4096;

class Locator {
 public:
  Locator(const Cursor& cursor, const Op& op, unsigned lane, Address address, unsigned bytes,
          bool is_write)
      : cursor_(cursor),
        op_(op),
        lane_(lane),
        address_(address),
        bytes_(bytes),
        is_write_(is_write) {}

  [[nodiscard]] Place locate() const {
    const Place place = find();
    if ((address_ & (bytes_ - 1)) != 0) {
      cursor_.machine.stop(fault(Problem::kMisaligned, place.region), kErrorMisalignedAddress);
    }
    return place;
  }

 private:
  [[nodiscard]] Place find() const {
    switch (window_of(address_)) {
      case Window::kHost:
      case Window::kGlobal: return in_global();
      case Window::kShared: return in_shared();
      case Window::kLocal: return in_local();
      case Window::kArguments: return in_arguments();
      case Window::kLaunchBuffer: return in_launch_buffer();
      default: fail(Problem::kWildPointer);
    }
  }

  [[nodiscard]] Fault fault(Problem problem, const Region* region = nullptr) const {
    Fault fault = cursor_.fault(problem, op_, lane_);
    fault.region = region;
    fault.offset = region == nullptr ? 0 : std::int64_t(address_ - region->start);
    fault.bytes = bytes_;
    fault.is_write = is_write_;
    return fault;
  }

  [[noreturn]] void fail(Problem problem, const Region* region = nullptr) const {
    cursor_.machine.stop(fault(problem, region), kErrorIllegalAddress);
  }

  [[nodiscard]] Place survive(Problem problem, const Region* region = nullptr) const {
    cursor_.machine.report(fault(problem, region));
    return {};
  }

  [[nodiscard]] Place in_region(Region& region) const {
    const auto offset = std::int64_t(address_ - region.start);
    if (!region.holds(address_, bytes_)) {
      if (offset < -kNearMiss || offset > std::int64_t(region.size) + kNearMiss) {
        fail(Problem::kOutOfBounds, &region);
      }
      return survive(Problem::kOutOfBounds, &region);
    }
    if (!region.is_live) return survive(Problem::kUseAfterFree, &region);
    if (is_write_ && region.kind == RegionKind::kConstant) fail(Problem::kReadOnly, &region);
    return start_of(region).after(std::size_t(offset));
  }

  [[nodiscard]] Place in_global() const {
    constexpr Address kNearNull = Address{1} << 24;
    constexpr Address kLowestHostHeap = Address{1} << 40;
    if (Region* region = cursor_.machine.memory.find(address_)) return in_region(*region);
    if (address_ < kNearNull) fail(Problem::kNullPointer);
    const bool looks_like_host = address_ >= kLowestHostHeap && address_ >> 48 == 0;
    fail(looks_like_host ? Problem::kHostPointer : Problem::kWildPointer);
  }

  [[nodiscard]] Place in_shared() const {
    Block& block = cursor_.block();
    const std::uint32_t slot = slot_of(address_);
    if (slot >= cursor_.machine.code.shared.size()) fail(Problem::kWildPointer);
    if (owner_of(address_) != owned_by(Window::kShared, block.serial))
      fail(Problem::kForeignShared);
    if (block.shared.size() <= slot) {
      cursor_.machine.budget.spend(slot + 1 - block.shared.size());
      block.shared.resize(slot + 1);
    }
    if (block.shared[slot] == nullptr) block.shared[slot] = make_shared_region(slot);
    return in_region(*block.shared[slot]);
  }

  [[nodiscard]] std::unique_ptr<Region> make_shared_region(std::uint32_t slot) const {
    const SharedVariable& variable = cursor_.machine.code.shared[slot];
    auto region = std::make_unique<Region>();
    region->kind = RegionKind::kShared;
    region->id = slot;
    region->name = variable.name;
    region->start = owner_of(address_) | slot_address(slot);
    region->size =
        slot == kDynamicSharedSlot ? cursor_.task().launch().shared_bytes : variable.size;
    Machine& machine = cursor_.machine;
    machine.memory_in_use += 2 * region->size;
    machine.budget.spend(Effort::kUnitsInStep);
    machine.budget.spend_on_bytes(2 * region->size);
    machine.check_limits(cursor_.thread(lane_).id(), cursor_.site(op_));
    if (!region->reserve(false)) throw std::bad_alloc();
    return region;
  }

  [[nodiscard]] Place in_local() const {
    if (owner_of(address_) != owned_by(Window::kLocal, cursor_.warp.first_serial + lane_)) {
      return survive(Problem::kForeignLocal);
    }
    Frame* frame = cursor_.frame;
    const std::uint32_t depth = slot_of(address_);
    if (depth > frame->depth) return survive(Problem::kReturnedLocal);
    cursor_.machine.budget.spend(frame->depth - depth);
    while (frame->depth > depth) frame = frame->caller;
    const LocalWindows& windows = frame->function->windows;
    const std::uint32_t window = windows.window_at(address_);
    FrameSpan span = window == 0 ? FrameSpan{0, frame->function->addressable_bytes}
                                 : windows.variables[window - 1];
    if (frame->function->uses_alloca && window == windows.variables.size())
      span.size = frame->allocated[lane_];
    const std::int64_t offset = offset_in_slot(address_) - windows.start_of(window);
    if (offset < 0 || offset + bytes_ > span.size) fail(Problem::kLocalOutOfBounds);
    return start_of(*frame).after(frame->byte_index(lane_, span.offset + std::size_t(offset)));
  }

  [[nodiscard]] Place in_bytes(const Place& start, std::size_t size, std::uint64_t offset) const {
    if (offset + bytes_ > size) fail(Problem::kLocalOutOfBounds);
    return start.after(offset);
  }

  [[nodiscard]] Place in_arguments() const {
    if (is_write_) fail(Problem::kReadOnly);
    Task& task = cursor_.task();
    return in_bytes(arguments_of(task), task.launch().arguments.size(), without_window(address_));
  }

  [[nodiscard]] Place in_launch_buffer() const {
    std::vector<LaunchBuffer>& buffers = cursor_.machine.runtime.launch_buffers;
    const std::uint64_t index = without_window(address_) >> 32;
    if (index >= buffers.size() || !buffers[index].is_open) fail(Problem::kWildPointer);
    LaunchBuffer& buffer = buffers[index];
    return in_bytes(
        {buffer.launch.arguments.data(), buffer.written.data(), nullptr, &buffer.origins},
        buffer.written.size(), std::uint32_t(address_));
  }

  const Cursor& cursor_;
  const Op& op_;
  unsigned lane_;
  Address address_;
  unsigned bytes_;
  bool is_write_;
};

}  // namespace

Place locate(const Cursor& cursor, const Op& op, unsigned lane, Address address, unsigned bytes,
             bool is_write) {
  return Locator(cursor, op, lane, address, bytes, is_write).locate();
}

}  // namespace cdplab::sim
