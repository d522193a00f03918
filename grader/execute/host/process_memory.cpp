#include "execute/host/process_memory.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "execute/host/refusal.hpp"

namespace cdplab::execute::host {

std::string ProcessMemory::ask(const wire::Order& order, std::size_t answer_bytes,
                               std::string_view payload) {
  process_.order(order, payload);
  std::string answer = await_();
  if (answer.size() == answer_bytes) return answer;
  process_.kill(HostProcess::Excess::kNonsense);
  throw HostGone{};
}

void ProcessMemory::read(sim::Address address, void* to, std::size_t bytes) {
  if (const std::uint8_t* data = shared_.data(address, bytes); data != nullptr && bytes != 0) {
    std::memmove(to, data, bytes);
    return;
  }
  for (std::size_t done = 0; done < bytes; done += wire::kLargestPayload) {
    const std::size_t size = std::min(bytes - done, wire::kLargestPayload);
    ask({wire::Do::kRead, address + done, size}, size).copy(static_cast<char*>(to) + done, size);
  }
}

std::string ProcessMemory::read_text(const char* text) {
  constexpr std::size_t kLongestText = std::size_t{1} << 16;
  process_.order({wire::Do::kReadText, address_of(text), kLongestText});
  return await_().substr(0, kLongestText);
}

std::string ProcessMemory::gather(const void* pointers, std::span<const std::uint32_t> sizes) {
  const std::size_t total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  if (sizes.empty()) return {};
  if (std::max(total, sizes.size_bytes()) > wire::kLargestPayload) {
    throw Unsupported{"with so many arguments"};
  }
  return ask({wire::Do::kGather, address_of(pointers)}, total,
             {reinterpret_cast<const char*>(sizes.data()), sizes.size_bytes()});
}

wire::Location ProcessMemory::locate(sim::Address address, std::size_t bytes) {
  wire::Location location;
  const std::string answer = ask({wire::Do::kLocate, address, bytes}, sizeof location);
  std::memcpy(&location, answer.data(), sizeof location);
  return location;
}

void ProcessMemory::write(sim::Address address, const void* from, std::size_t bytes) {
  if (std::uint8_t* data = shared_.data(address, bytes); data != nullptr && bytes != 0) {
    std::memmove(data, from, bytes);
    return;
  }
  const std::string_view all(static_cast<const char*>(from), bytes);
  for (std::size_t done = 0; done < bytes; done += wire::kLargestPayload) {
    process_.order({wire::Do::kWrite, address + done}, all.substr(done, wire::kLargestPayload));
  }
}

void* ProcessMemory::answer(sim::Address address, std::size_t bytes) {
  return answers_.emplace_back(Unsent{address, Bytes(bytes)}).bytes.data();
}

std::vector<wire::Range> ProcessMemory::deliver_answers() {
  std::vector<wire::Range> places;
  for (const auto& [address, bytes] : std::exchange(answers_, {})) {
    write(address, bytes.data(), bytes.size());
    places.push_back({address, address + bytes.size()});
  }
  return places;
}

sim::Address ProcessMemory::lend(const void* data, std::size_t bytes) {
  const Shared room = share(bytes);
  if (room.data == nullptr) throw Unsupported{"so often"};
  std::copy_n(static_cast<const std::uint8_t*>(data), bytes, room.data);
  return room.start;
}

sim::Address ProcessMemory::stage(Bytes bytes) {
  const sim::Address start = std::exchange(next_staged_, next_staged_ + bytes.size());
  staged_[start] = std::move(bytes);
  return start;
}

std::size_t ProcessMemory::forget_staged() {
  std::size_t total = 0;
  for (const auto& [start, bytes] : std::exchange(staged_, {})) total += bytes.size();
  return total;
}

ProcessMemory::Shared ProcessMemory::share(std::size_t bytes) {
  const SharedMemory::Piece* piece = shared_.add(bytes);
  return piece == nullptr ? Shared() : Shared{piece->start, shared_.data(piece->start, bytes)};
}

// In both, the call that is running the device finds out afterwards that the host is gone.
void ProcessMemory::read_row(sim::Address address, std::uint8_t* to, std::size_t bytes) try {
  if (auto after = staged_.upper_bound(address); after != staged_.begin()) {
    const auto& [start, staged] = *--after;
    if (bytes <= staged.size() && address - start <= staged.size() - bytes) {
      std::copy_n(&staged[address - start], bytes, to);
      return;
    }
  }
  read(address, to, bytes);
} catch (const HostGone&) {
  std::fill_n(to, bytes, 0);
}

void ProcessMemory::write_row(sim::Address address, const std::uint8_t* from,
                              std::size_t bytes) try {
  write(address, from, bytes);
} catch (const HostGone&) {
  return;
}

}  // namespace cdplab::execute::host
