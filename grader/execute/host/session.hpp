/// @file
/// The runtime's state for one process of host code, from its start until its findings are known.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "execute/host/allowance.hpp"
#include "execute/host/child_host.hpp"
#include "execute/host/context.hpp"
#include "execute/host/host_findings.hpp"
#include "execute/host/host_run.hpp"
#include "execute/host/process_memory.hpp"
#include "execute/host/registry.hpp"

namespace cdplab::execute::host {

struct HostThread {
  std::uint64_t id = 0;
  cudaError_t last_error = cudaSuccess;
  cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;
};

struct Setup {
  const compile::HostProgram& host;
  const sim::Program& program;
  sim::Schedule schedule;
  WorkLimits work_limits;
  Hooks hooks;
  ChildLaunch launch;
  std::size_t shared_bytes = 0;
  Confinement confinement = Confinement::kRequired;  ///< For a lab.
};

/// Use it on one thread. What talks to the host throws HostGone once that has ended.
class Session {
 public:
  using End = ProgramRun::End;

  /// Starts the process, and waits for its first word.
  /// @throws CannotJudge if it does not come.
  explicit Session(Setup setup);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// The one that this thread has made.
  [[nodiscard]] static Session& get();

  /// Answers the host until it has ended, and runs what is still queued.
  void serve();
  /// Gives everything but Run::arrays. The last context stays. Call it once, after serve().
  [[nodiscard]] ProgramRun finish();

  [[nodiscard]] bool is_lab() const { return setup_.launch.output_bytes.has_value(); }
  [[nodiscard]] bool has_returned() const { return progress_ == Progress::kReturned; }
  [[nodiscard]] const compile::HostProgram& host() const { return setup_.host; }
  [[nodiscard]] const sim::Program& program() const { return setup_.program; }
  [[nodiscard]] Registry& registry() { return registry_; }
  [[nodiscard]] HostFindings& findings() { return findings_; }
  [[nodiscard]] Allowance& allowance() { return allowance_; }
  [[nodiscard]] SharedMemory& shared() { return shared_; }
  [[nodiscard]] ProcessMemory& memory() { return memory_; }

  /// It is made when it is first needed.
  [[nodiscard]] Context& context();
  /// Null if it has not been needed.
  [[nodiscard]] Context* existing_context() { return context_.get(); }

  /// The request that is being answered, and who made it.
  [[nodiscard]] const wire::Request& request() const { return request_; }
  [[nodiscard]] HostThread& thread();
  [[nodiscard]] bool is_in_callback() const { return is_in_callback_; }

  void order(const wire::Order& order, std::string_view payload = {});
  /// From now on, a host that sleeps while a host function is queued has that run.
  void expect_callback();
  /// Has the host run a host function, from within the simulator.
  void call_back(sim::Address function, const std::array<std::uint64_t, 3>& arguments);

  /// Waits for one task or for all. Ends the host if a GPU would hang.
  void run_device(std::optional<Ticket> until = std::nullopt);
  /// The same for a host that would go on meanwhile, and so might yet end a kernel's wait.
  void run_for_query(Ticket until);
  /// Gives the host what kernels have printed, for its standard output.
  void flush_output();
  void bind_managed_variables();
  void reset_device();

  /// Ends the host, and throws HostGone.
  [[noreturn]] void stop(End end);

  sim::Address entry_arguments = 0;   ///< Of a lab.
  std::vector<sim::Address> outputs;  ///< Its results on the device.
  std::string last_call;              ///< Its name, for a crash at one of its pointers.
  std::uint64_t calls_after_fault = 0;

 private:
  enum class Progress { kStarting, kRunningAnswer, kReturned };

  void answer_until_gone();
  void answer(const Message& message);
  [[nodiscard]] std::uint64_t result_of(const Message& message);
  [[nodiscard]] std::string await_answer();
  [[noreturn]] void hear_last_words(const Message& message);
  void run_ahead();
  template <typename Running>
  void run_in_step(const Running& running);
  void close_context();
  [[noreturn]] void refuse_nonsense();

  Setup setup_;
  Allowance allowance_;
  SharedMemory shared_{setup_.shared_bytes};
  std::unique_ptr<HostProcess> process_;
  ProcessMemory memory_{*process_, shared_, [this] { return await_answer(); }};
  Registry registry_;
  HostFindings findings_;
  std::unique_ptr<Context> context_;
  std::map<std::uint64_t, HostThread> threads_;
  wire::Request request_;
  std::vector<wire::Range> last_answers_;
  ProgramRun result_;
  Progress progress_ = Progress::kStarting;
  SourceLocation exited_at_;
  bool is_explained_ = false;  ///< A finding says how the host ended.
  bool is_reading_ = false;
  bool is_in_callback_ = false;
  bool is_listening_ = false;
  bool is_running_ahead_ = false;
};

/// Calls the function of api_functions.inc that a request names, with the arguments in its payload.
/// @return Nothing if there is no such function, or they do not fit it.
[[nodiscard]] std::optional<std::uint64_t> dispatch(const Message& message);

}  // namespace cdplab::execute::host
