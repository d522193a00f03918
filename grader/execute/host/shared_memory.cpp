#include "execute/host/shared_memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/errors.hpp"

namespace cdplab::execute::host {
namespace {

std::size_t whole_pages(std::size_t bytes) {
  return (bytes + page_bytes() - 1) / page_bytes() * page_bytes();
}

std::size_t room_under(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

}  // namespace

std::size_t page_bytes() { return std::size_t(getpagesize()); }

Descriptor memory_file() {
  Descriptor file(memfd_create("cdplab", MFD_CLOEXEC));
  if (file.number() >= 0) return file;
  throw CannotJudge("cannot make a file in memory: " + std::generic_category().message(errno));
}

SharedMemory::SharedMemory(std::size_t most_bytes)
    : size_(std::min({most_bytes, room_under(RLIMIT_FSIZE), room_under(RLIMIT_AS) / 4})),
      used_(whole_pages(sizeof(wire::Control)) + page_bytes()) {
  for (; size_ > 2 * used_; size_ /= 2) {
    size_ -= size_ % page_bytes();
    if (ftruncate(file_.number(), off_t(size_)) != 0) continue;
    void* pages =
        mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, file_.number(), 0);
    if (pages == MAP_FAILED) continue;
    data_ = static_cast<std::uint8_t*>(pages);
    return;
  }
  throw CannotJudge("there is no room for memory to share with host code; see `ulimit -a`");
}

SharedMemory::~SharedMemory() { munmap(data_, size_); }

bool SharedMemory::attach(sim::Address start) {
  constexpr sim::Address kEndOfUserSpace = sim::Address{1} << 56;
  if (start_ != 0 || start == 0 || start >= kEndOfUserSpace) return false;
  start_ = start;
  return true;
}

SharedMemory::Piece* SharedMemory::add(std::size_t bytes, std::string name) {
  if (bytes > size_) return nullptr;
  const std::size_t room = 2 * whole_pages(bytes) + page_bytes();
  if (room > size_ - used_) return nullptr;
  const sim::Address start = start_ + std::exchange(used_, used_ + room);
  return &(pieces_[start] = {.start = start, .size = bytes, .name = std::move(name)});
}

void SharedMemory::release(sim::Address start) {
  Piece& piece = pieces_.at(start);
  piece.is_freed = true;
  madvise(data_ + (start - start_), whole_pages(piece.size), MADV_REMOVE);
}

SharedMemory::Piece* SharedMemory::nearest(sim::Address address) {
  if (address - start_ >= size_ || pieces_.empty()) return nullptr;
  auto after = pieces_.upper_bound(address + page_bytes() / 2);
  return after == pieces_.begin() ? &after->second : &(--after)->second;
}

std::uint8_t* SharedMemory::data(sim::Address address, std::size_t bytes) {
  const Piece* piece = nearest(address);
  return piece != nullptr && piece->holds(address, bytes) ? data_ + (address - start_) : nullptr;
}

}  // namespace cdplab::execute::host
