#include "cudart/link.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <span>

#include "cudart/accesses.hpp"
#include "cudart/crashes.hpp"
#include "cudart/heap.hpp"
#include "cudart/user_code.hpp"

namespace cdplab::cudart {

constinit Link the_link;

namespace {

constexpr std::uint64_t kInitializationError = 3;

alignas(std::uint64_t) std::array<char, wire::kLargestPayload> incoming;
std::array<char, wire::kLargestPayload> outgoing;

char* bytes_at(std::uint64_t address) { return reinterpret_cast<char*>(address); }

template <typename T>
std::span<const T> array_in(std::string_view payload) {
  return {reinterpret_cast<const T*>(payload.data()), payload.size() / sizeof(T)};
}

// Without the simulator there is nothing left to do.
void receive(void* to, std::size_t bytes) {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(the_link.socket, static_cast<char*>(to) + done, bytes - done));
    if (count <= 0) _exit(1);
    done += count;
  }
}

void transmit(wire::Request request, std::string_view payload) {
  static std::atomic<std::uint64_t> threads = 0;
  thread_local const std::uint64_t thread = ++threads;
  request.thread = thread;
  request.payload_bytes = payload.size();
  std::array parts = {iovec{&request, sizeof request},
                      iovec{const_cast<char*>(payload.data()), payload.size()}};
  while (parts[0].iov_len + parts[1].iov_len > 0) {
    ssize_t count = TEMP_FAILURE_RETRY(writev(the_link.socket, parts.data(), parts.size()));
    if (count <= 0) _exit(1);
    for (iovec& part : parts) {
      const std::size_t sent = std::min<std::size_t>(count, part.iov_len);
      part = {static_cast<char*>(part.iov_base) + sent, part.iov_len - sent};
      count -= sent;
    }
  }
}

// By way of a copy, so that a bad pointer is a crash with a line, and no message is left half sent.
void answer(const void* data, std::size_t bytes) {
  std::memmove(outgoing.data(), data, bytes);
  transmit({.ask = wire::Ask::kAnswer}, {outgoing.data(), bytes});
}

void gather(const char* const* pointers, std::span<const std::uint32_t> sizes) {
  std::size_t total = 0;
  for (const std::uint32_t size : sizes) {
    std::memcpy(&outgoing[total], *pointers++, size);
    total += size;
  }
  answer(outgoing.data(), total);
}

wire::Location locate(std::uint64_t address, std::uint64_t bytes) {
  if (const auto block = heap_block_at(address)) return *block;
  const std::uint64_t page = address / getpagesize() * getpagesize();
  if (msync(bytes_at(page), address - page + 1, MS_ASYNC) != 0) return {};
  const std::optional<wire::Location> frame = frame_at(address);
  wire::Location found =
      frame.value_or(wire::Location{wire::Location::Area::kElsewhere, program_start()});
  const bool is_whole =
      bytes <= ~address && msync(bytes_at(page), address - page + bytes, MS_ASYNC) == 0;
  if (!is_whole && !frame) found.area = wire::Location::Area::kUnmapped;
  return found;
}

// A queued host function needs a thread to run on while the program's own are asleep.
void* answer_doorbell(void* /*unused*/) {
  sigset_t others;
  sigfillset(&others);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&others, fault);
  pthread_sigmask(SIG_SETMASK, &others, nullptr);
  for (char ring = 0; read(the_link.doorbell, &ring, 1) == 1;) ask({.ask = wire::Ask::kWake});
  return nullptr;
}

void call_back(std::uint64_t function, std::span<const std::uint64_t> words) {
  using Function = void (*)(std::uint64_t, std::uint64_t, std::uint64_t);
  reinterpret_cast<Function>(function)(words[0], words[1], words[2]);
  answer("", 0);
}

void obey(const wire::Order& order, std::string_view payload) {
  using wire::Do;
  char* const at = bytes_at(order.address);
  pthread_t listener{};
  switch (order.what) {
    case Do::kReturn: return;
    case Do::kRead: return answer(at, order.bytes);
    case Do::kReadText: return answer(at, strnlen(at, order.bytes));
    case Do::kGather: return gather(reinterpret_cast<char**>(at), array_in<std::uint32_t>(payload));
    case Do::kWrite: std::memcpy(at, payload.data(), payload.size()); return;
    case Do::kPrint: std::fwrite(payload.data(), 1, payload.size(), stdout); return;
    case Do::kUserCode: return add_user_code(array_in<wire::Range>(payload));
    case Do::kWatch: return watch(order.address, order.bytes);
    case Do::kListen: pthread_create(&listener, nullptr, answer_doorbell, nullptr); return;
    case Do::kLocate: {
      const wire::Location location = locate(order.address, order.bytes);
      return answer(&location, sizeof location);
    }
    case Do::kCallBack: return call_back(order.address, array_in<std::uint64_t>(payload));
    case Do::kStop: flush_streams(); _exit(1);
  }
}

// As on a GPU, a forked child cannot use its parent's device.
void disconnect() {
  close(the_link.socket);
  the_link.socket = -1;
}

[[gnu::constructor]] void connect_to_simulator() {
  const char* numbers = std::getenv(wire::kDescriptorsVariable);
  int memory = -1;
  struct stat shared {};
  if (numbers == nullptr ||
      std::sscanf(numbers, "%d %d %d", &the_link.socket, &memory, &the_link.doorbell) != 3 ||
      fstat(memory, &shared) != 0) {
    std::fputs("This program was built for the simulator. Start it with `cdplab run`.\n", stderr);
    _exit(2);
  }
  unsetenv(wire::kDescriptorsVariable);
  for (const int number : {the_link.socket, the_link.doorbell}) fcntl(number, F_SETFD, FD_CLOEXEC);
  void* start =
      mmap(nullptr, shared.st_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, memory, 0);
  close(memory);
  if (start == MAP_FAILED) _exit(1);
  the_link.control = static_cast<wire::Control*>(start);
  the_link.shared_bytes = shared.st_size;
  pthread_atfork(nullptr, nullptr, disconnect);
  keep_heap_across_forks();
  report_crashes();
  ask({.ask = wire::Ask::kHello, .value = reinterpret_cast<std::uint64_t>(start)});
}

}  // namespace

std::uint64_t ask(wire::Request request, std::string_view payload) {
  if (the_link.socket < 0) return kInitializationError;
  const int programs_errno = errno;
  const std::lock_guard my_turn(the_link.turn);
  transmit(request, payload);
  wire::Order order;
  do {
    receive(&order, sizeof order);
    receive(incoming.data(), order.payload_bytes);
    update_examined_window();
    obey(order, {incoming.data(), order.payload_bytes});
  } while (order.what != wire::Do::kReturn);
  errno = programs_errno;
  return order.address;
}

void tell(wire::Request request) {
  if (the_link.socket < 0) return;
  the_link.turn.lock();
  transmit(request, {});
}

void flush_streams() {
  std::cout.flush();
  std::fflush(stdout);
}

}  // namespace cdplab::cudart
