/// @file
/// One call of the runtime API: the error codes, and the steps that many calls share.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "execute/host/api_functions.hpp"
#include "execute/host/session.hpp"

namespace cdplab::execute::host {

class Call {
 public:
  explicit Call(std::string name);

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] Context& context() const { return session_->context(); }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// The user's line that made the call.
  [[nodiscard]] const SourceLocation& where() const { return where_; }
  /// The text of the file that has that line.
  [[nodiscard]] std::string_view source() const;
  void rename(std::string name) { name_ = std::move(name); }
  /// For a launch written with `<<<...>>>`, which has no result to look at.
  void set_chevrons();
  [[nodiscard]] bool is_result_lost() const;
  void record(const Refusal& refusal);

  /// Resolves the handles of the default streams too.
  [[nodiscard]] Stream& stream(cudaStream_t handle) const;

  /// Queues the operation, or adds it to the graph that the stream is capturing.
  Ticket submit(Stream& stream, Operation operation, Ticket after = {});
  /// Queues a step that does nothing, behind all that the stream holds.
  Ticket mark(Stream& stream, Ticket after = {});

  /// Both flush what kernels have printed.
  void wait(Ticket ticket) const;
  void wait_all() const;

  /// For a call that CUDA forbids while a graph is being captured, and that spoils the capture.
  void forbid_in_capture() const;
  [[noreturn]] static void spoil(Capture& capture, cudaError_t code);

 private:
  Session* session_ = &Session::get();
  std::string name_;
  SourceLocation where_;
  bool is_launch_ = false;
};

/// What the host's pointer points at.
template <typename T>
[[nodiscard]] std::remove_const_t<T> in(T* pointer) {
  require(pointer != nullptr);
  std::remove_const_t<T> value{};
  Session::get().memory().read(address_of(pointer), &value, sizeof value);
  return value;
}

template <typename T>
[[nodiscard]] std::vector<std::remove_const_t<T>> in(T* array, std::size_t count) {
  constexpr std::size_t kMostElements = std::size_t{1} << 20;
  require((array != nullptr || count == 0) && count <= kMostElements);
  std::vector<std::remove_const_t<T>> values(count);
  allowance().move(double(count * sizeof(T)));
  Session::get().memory().read(address_of(array), values.data(), count * sizeof(T));
  return values;
}

/// Where a call puts its answer, which reaches the host's pointer when the call ends. It starts
/// as zeros, so each use of this is a write.
template <typename T>
T& out(T* pointer) {
  require(pointer != nullptr);
  return *static_cast<T*>(Session::get().memory().answer(address_of(pointer), sizeof(T)));
}

enum class AfterFault { kFails, kWorks };

/// Runs the body of an API function, which fails by throwing Refusal or Unsupported.
cudaError_t api(std::string name, const std::function<void(Call&)>& body,
                AfterFault after_fault = AfterFault::kFails);

/// The error that every call gives once a kernel has faulted.
[[nodiscard]] cudaError_t sticky_error(Session& session);

/// A host function, as a stream or a graph holds it.
[[nodiscard]] Operation host_operation(Call& call, sim::Address function,
                                       const std::array<std::uint64_t, 3>& arguments);
[[nodiscard]] Operation host_operation(Call& call, const cudaHostNodeParams& host);

}  // namespace cdplab::execute::host
