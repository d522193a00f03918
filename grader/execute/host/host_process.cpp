#include "execute/host/host_process.hpp"

#include <tuple>
#include <utility>

namespace cdplab::execute::host {

void HostProcess::order(wire::Order order, std::string_view payload) {
  if (is_gone_) return;
  order.payload_bytes = payload.size();
  orders_.append(reinterpret_cast<const char*>(&order), sizeof order).append(payload);
  if (orders_.size() >= wire::kLargestPayload) send_orders();
}

void HostProcess::send_orders() { hear(std::exchange(orders_, {})); }

Message HostProcess::receive() {
  if (is_gone_) throw HostGone{};
  send_orders();
  Message message;
  receive_bytes(&message.request, sizeof message.request);
  if (message.request.payload_bytes > wire::kLargestPayload) lose(Excess::kNonsense);
  message.payload.resize(message.request.payload_bytes);
  receive_bytes(message.payload.data(), message.payload.size());
  return message;
}

void HostProcess::receive_bytes(void* to, std::size_t bytes) {
  if (say(to, bytes)) return;
  is_gone_ = true;
  throw HostGone{};
}

void HostProcess::dismiss() {
  if (is_gone_) return;
  order({.what = wire::Do::kStop});
  // An honest one says no more, and one that says more has had its chance.
  try {
    std::ignore = receive();
    kill();
  } catch (const HostGone&) {
    return;
  }
}

void HostProcess::kill(Excess excess) {
  if (excess_ == Excess::kNone) excess_ = excess;
  is_gone_ = true;
  end_at_once();
}

void HostProcess::lose(Excess excess) {
  kill(excess);
  throw HostGone{};
}

}  // namespace cdplab::execute::host
