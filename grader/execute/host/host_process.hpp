/// @file
/// The far end of wire.hpp: the messages of whatever runs the host code, and how it ended.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/child.hpp"
#include "execute/host/wire.hpp"

namespace cdplab::execute::host {

/// Thrown by whatever needs the process once it has ended.
struct HostGone {};

struct Message {
  wire::Request request;
  std::string payload;
};

/// child_host.hpp starts a real one. A fuzzer has a script play the part, which is far quicker.
class HostProcess {
 public:
  enum class Excess { kNone, kProcessorTime, kSleep, kOutput, kNonsense };

  virtual ~HostProcess() = default;

  /// Orders are sent together, when a message is next awaited.
  void order(wire::Order order, std::string_view payload = {});
  /// @throws HostGone, or CannotJudge if a lab's process is stalled by the machine.
  [[nodiscard]] Message receive();

  /// While this is on, a process whose threads are all asleep gets a ring at its doorbell.
  virtual void ring_when_asleep(bool is_on) = 0;

  /// Tells it to end. It must be waiting for a result.
  void dismiss();
  void kill(Excess excess = Excess::kNone);
  [[nodiscard]] bool is_gone() const { return is_gone_; }
  /// Waits for it to end.
  virtual Exit exit() = 0;

  /// What it was killed for.
  [[nodiscard]] Excess excess() const { return excess_; }
  /// What a lab's process has written to its two streams.
  [[nodiscard]] virtual std::string_view output() const = 0;

 protected:
  /// Kills it, and throws HostGone.
  [[noreturn]] void lose(Excess excess);

 private:
  /// @param orders Whole ones, each followed by its payload.
  virtual void hear(std::string_view orders) = 0;
  /// Gives the next bytes of its messages.
  /// @return False if it has no more to say.
  [[nodiscard]] virtual bool say(void* to, std::size_t bytes) = 0;
  virtual void end_at_once() = 0;

  void send_orders();
  void receive_bytes(void* to, std::size_t bytes);

  std::string orders_;
  bool is_gone_ = false;
  Excess excess_ = Excess::kNone;
};

}  // namespace cdplab::execute::host
