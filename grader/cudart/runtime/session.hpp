/// @file
/// The runtime's state in the user's process, from its start until its findings are handed over.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "cudart/protocol.hpp"
#include "cudart/runtime/context.hpp"
#include "cudart/runtime/host_code.hpp"
#include "cudart/runtime/host_findings.hpp"
#include "cudart/runtime/registry.hpp"

namespace cdplab::cudart {

/// What `<<<...>>>` says.
struct LaunchConfiguration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
  SourceLocation where;
};

struct HostThread {
  /// Each stage lies within the one before. In all but the first, the thread holds the lock.
  enum class Stage { kProgram, kRuntime, kSimulator, kCallback };

  std::uint64_t id = 0;
  Stage stage = Stage::kProgram;
  const char* call = "";
  cudaError_t last_error = cudaSuccess;
  cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;
  std::vector<LaunchConfiguration> configurations;  ///< A launch's arguments may launch too.
  std::optional<SourceLocation> launching_at;
};

[[nodiscard]] HostThread& this_host_thread();

/// Puts the calling thread in a stage for as long as it lives, and takes the lock if need be.
class InStage {
 public:
  explicit InStage(HostThread::Stage stage);
  ~InStage();
  InStage(const InStage&) = delete;
  InStage& operator=(const InStage&) = delete;

 private:
  HostThread::Stage outer_;
};

/// Use it only within an InStage. It is never destroyed, since destructors call the runtime.
class Session {
 public:
  [[nodiscard]] static Session& get();

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  [[nodiscard]] const HostCode& code() const { return code_; }
  [[nodiscard]] Registry& registry() { return registry_; }
  [[nodiscard]] HostFindings& findings() { return findings_; }

  /// Each is made when it is first needed.
  [[nodiscard]] const sim::Program& program();
  [[nodiscard]] Context& context();
  /// Null if it has not been needed.
  [[nodiscard]] Context* existing_context() { return context_.get(); }

  /// Runs the device, for one task or for all. Ends the process if a GPU would hang.
  void run_device(std::optional<Ticket> until = std::nullopt);
  /// The same for a host that would go on meanwhile, and so might yet end a kernel's wait.
  void run_ahead(std::optional<Ticket> until = std::nullopt);
  /// Writes what kernels have printed to the program's standard output.
  void flush_output();
  void bind_managed_variables();
  void reset_device();

  /// Runs what is still queued and hands the findings over. Later calls do nothing.
  void finish(Outcome::End end, int program_status);
  [[noreturn]] void stop(Outcome::End end);
  [[nodiscard]] bool is_finished() const { return is_finished_; }

  /// The program may be watching memory on purpose while a kernel writes it.
  [[nodiscard]] bool may_poll() const { return may_poll_; }

  /// Whether the host may be waiting for work without a call.
  [[nodiscard]] bool may_wait_unseen() const {
    return may_poll_ || (context_ && context_->has_host_calls);
  }

  std::mutex lock;
  std::uint64_t calls = 0;

 private:
  Session();
  void run_watched(const std::function<void()>& run);
  void close_context();

  std::filesystem::path folder_;
  Settings settings_;
  Manifest manifest_;
  HostCode code_{manifest_};
  Registry registry_;
  HostFindings findings_;
  std::optional<sim::Program> program_;
  std::unique_ptr<Context> context_;
  Run run_;  ///< The last that had a grid, with the findings of all.
  bool may_poll_;
  bool is_running_ahead_ = false;
  bool is_finished_ = false;
};

}  // namespace cdplab::cudart
