/// @file
/// The process that runs host code: its start, its messages, and the limits on a lab's.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/child.hpp"
#include "compile/host/program.hpp"
#include "execute/host/fake_host.hpp"
#include "execute/host/wire.hpp"

namespace cdplab::execute::host {

/// What host code may use in one run of a lab's case. The manual states these.
inline constexpr unsigned kHostSeconds = 3;
inline constexpr unsigned kHostSecondsAsleep = 2;
inline constexpr std::uint64_t kHostMemoryBytes = std::uint64_t{256} << 20;

/// Thrown by whatever needs the process once it has ended.
struct HostGone {};

struct Message {
  wire::Request request;
  std::string payload;
};

class HostProcess {
 public:
  struct Launch {
    std::vector<std::string> arguments;
    std::array<int, 3> streams{};
    /// For a lab, which is confined and has no arguments or streams: how much it may print.
    std::optional<std::uint64_t> output_bytes;
    FakeHost* fake = nullptr;  ///< If it is given, no process is started.
  };

  enum class Excess { kNone, kProcessorTime, kSleep, kOutput, kNonsense };

  /// It is killed when this object or this thread ends.
  /// @throws CannotJudge if no process can be started.
  HostProcess(const compile::HostProgram& program, const Launch& launch, int shared_memory);

  /// Orders are sent together, when a message is next awaited.
  void order(wire::Order order, std::string_view payload = {});
  /// @throws HostGone, or CannotJudge if a lab's process is stalled by the machine.
  [[nodiscard]] Message receive();

  /// While this is on, a process whose threads are all asleep gets a ring at its doorbell.
  void ring_when_asleep(bool is_on) { rings_ = is_on; }

  /// Tells it to end. It must be waiting for a result.
  void dismiss();
  void kill(Excess excess = Excess::kNone);
  [[nodiscard]] bool is_gone() const { return is_gone_; }
  /// Waits for it to end.
  Exit exit();

  /// What it was killed for.
  [[nodiscard]] Excess excess() const { return excess_; }
  /// What a lab's process has written to its two streams.
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  using Clock = std::chrono::steady_clock;

  void start_program(const compile::HostProgram& program, const Launch& launch,
                     std::vector<int> link);
  void start_confined(const compile::HostProgram& program, std::vector<int> link);
  void send_orders();
  void receive_bytes(void* to, std::size_t bytes);
  void wait_until_ready(short events);
  bool poll_once(short events, int milliseconds);
  void take_output();
  void look_in(short events);
  [[noreturn]] void lose(Excess excess = Excess::kNone);

  std::optional<std::uint64_t> most_output_;
  FakeHost* fake_;
  Descriptor socket_;
  Descriptor doorbell_;
  Descriptor output_socket_;
  std::unique_ptr<Child> child_;
  std::string orders_;
  std::string output_;
  Clock::time_point next_look_ = Clock::now();
  Clock::duration waited_{};
  unsigned looks_asleep_ = 0;
  bool rings_ = false;
  bool is_deaf_ = false;
  bool is_gone_ = false;
  Excess excess_ = Excess::kNone;
};

}  // namespace cdplab::execute::host
