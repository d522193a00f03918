/// @file
/// One call of the runtime API: the lock, the error codes, and the steps that many calls share.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <optional>

#include "cudart/runtime/session.hpp"

namespace cdplab::cudart {

class Call {
 public:
  explicit Call(const char* name) : name_(name) {}

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] Context& context() const { return session_->context(); }
  [[nodiscard]] const char* name() const { return name_; }

  /// The user's line that made the call.
  [[nodiscard]] const SourceLocation& where();
  /// For a launch written with `<<<...>>>`, which has no result to look at.
  void set_launch_line(SourceLocation line);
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
  const char* name_;
  std::optional<SourceLocation> where_;
  bool is_launch_ = false;
};

enum class AfterFault { kFails, kWorks };

/// Runs the body of an API function, which fails by throwing Refusal or Unsupported.
cudaError_t api(const char* name, const std::function<void(Call&)>& body,
                AfterFault after_fault = AfterFault::kFails);

/// The error that every call gives once a kernel has faulted.
[[nodiscard]] cudaError_t sticky_error(Session& session);

/// A host function, as a stream or a graph holds it.
[[nodiscard]] Operation host_operation(Call& call, std::function<void()> function);
[[nodiscard]] Operation host_operation(Call& call, const cudaHostNodeParams& host);

}  // namespace cdplab::cudart
