/// @file
/// The memory of the host's process. A pointer from there is only a number here, and must never be
/// followed but through this.
#pragma once

#include <cstring>
#include <functional>
#include <list>
#include <map>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "execute/host/host_process.hpp"
#include "execute/host/shared_memory.hpp"
#include "sim/host_memory.hpp"

namespace cdplab::execute::host {

[[nodiscard]] inline sim::Address address_of(const void* pointer) {
  return reinterpret_cast<sim::Address>(pointer);
}

[[nodiscard]] inline void* pointer_to(sim::Address address) {
  return reinterpret_cast<void*>(address);
}

/// A call that needs the host's process throws HostGone if that has ended, as after a bad pointer.
class ProcessMemory final : public sim::HostMemory {
 public:
  /// @param await Gives the payload of the host's next answer.
  ProcessMemory(HostProcess& process, SharedMemory& shared, std::function<std::string()> await)
      : process_(process), shared_(shared), await_(std::move(await)) {}

  void read(sim::Address address, void* to, std::size_t bytes);
  [[nodiscard]] std::string read_text(const char* text);
  /// What each of an array of pointers points at, end to end.
  [[nodiscard]] std::string gather(const void* pointers, std::span<const std::uint32_t> sizes);
  [[nodiscard]] wire::Location locate(sim::Address address, std::size_t bytes);

  void write(sim::Address address, const void* from, std::size_t bytes);
  /// Zeroed room for what the current call gives back, which deliver_answers() writes.
  [[nodiscard]] void* answer(sim::Address address, std::size_t bytes);
  /// @return Where they went.
  std::vector<wire::Range> deliver_answers();

  /// A copy in the shared memory, for a call that gives back a pointer.
  [[nodiscard]] sim::Address lend(const void* data, std::size_t bytes);
  /// An address by which a queued copy can read these bytes, until forget_staged().
  [[nodiscard]] sim::Address stage(Bytes bytes);
  /// @return How many bytes they were.
  std::size_t forget_staged();

  [[nodiscard]] Shared share(std::size_t bytes) override;
  /// With the host gone, it reads zeros and writes nowhere.
  void read_row(sim::Address address, std::uint8_t* to, std::size_t bytes) override;
  void write_row(sim::Address address, const std::uint8_t* from, std::size_t bytes) override;

 private:
  struct Unsent {
    sim::Address address = 0;
    Bytes bytes;
  };

  [[nodiscard]] std::string ask(const wire::Order& order, std::size_t answer_bytes,
                                std::string_view payload = {});

  HostProcess& process_;
  SharedMemory& shared_;
  std::function<std::string()> await_;
  std::list<Unsent> answers_;
  std::map<sim::Address, Bytes> staged_;
  sim::Address next_staged_ = sim::Address{1} << 59;  // Above all that a process can have.
};

}  // namespace cdplab::execute::host
