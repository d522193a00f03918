#include "cudart/runtime/call.hpp"

#include <fmt/core.h>

#include <exception>
#include <utility>

#include "cudart/call_text.hpp"
#include "cudart/runtime/mapped_memory.hpp"
#include "cudart/runtime/watchdog.hpp"

namespace cdplab::cudart {
namespace {

// A program that ignores a fault may wait for ever for a result that cannot come.
constexpr std::uint64_t kMostCallsAfterFault = 100'000;

double nominal_milliseconds(const sim::Work& work) {
  double units = 0;
  if (const auto* launch = std::get_if<sim::KernelLaunch>(&work)) {
    units = double(launch->grid.volume() * launch->block.volume());
  } else if (const auto* copy = std::get_if<sim::Copy>(&work)) {
    units = double(copy->bytes * copy->rows);
  }
  return 0.002 + units * 4e-8;
}

[[noreturn]] void give_up(Call& call, Kind kind, std::string message) {
  call.session().findings().add(
      {.kind = kind,
       .message = std::move(message),
       .labels = {{call.where(), "the run stops here"}},
       .why = "this is a limit of the simulator, and says nothing against the program.",
       .fix = "run this program on a GPU. docs/run.md lists what the simulator supports."});
  call.session().stop(Outcome::End::kCannotJudge);
}

cudaError_t attempt(Call& call, const std::function<void(Call&)>& body) {
  try {
    body(call);
    return cudaSuccess;
  } catch (const Refusal& refusal) {
    if (!refusal.is_explained) call.record(refusal);
    return refusal.code;
  } catch (const Unsupported& unsupported) {
    give_up(call, Kind::kUnsupported,
            fmt::format("the simulator does not support {}{}{}", call.name(),
                        unsupported.what.empty() ? "" : " ", unsupported.what));
  } catch (const std::exception& error) {
    give_up(call, Kind::kGraderFault, fmt::format("the simulator failed: {}", error.what()));
  }
}

void refuse_in_callback(Call& /*call*/) {
  throw Refusal{.code = cudaErrorNotPermitted,
                .problem = "is called from a stream's host function",
                .why = "the stream waits for its host function, which must not call CUDA.",
                .fix = "let the function tell another thread, and make the call there."};
}

}  // namespace

const SourceLocation& Call::where() {
  if (!where_) where_ = session_->code().current_line();
  return *where_;
}

void Call::set_launch_line(SourceLocation line) {
  where_ = std::move(line);
  is_launch_ = true;
  name_ = "a launch from the host";
}

void Call::record(const Refusal& refusal) {
  const std::string_view source = session_->code().text_of(where().file);
  const bool is_lost = is_launch_ || discards_result(source, where().line, name_);
  session_->findings().add_refusal(name_, where(), refusal, !is_lost);
}

Stream& Call::stream(cudaStream_t handle) const {
  Context& now = context();
  if (handle == nullptr) {
    handle = session_->manifest().per_thread_streams ? cudaStreamPerThread : cudaStreamLegacy;
  }
  if (handle == cudaStreamLegacy) return now.legacy_stream;
  if (handle == cudaStreamPerThread) {
    cudaStream_t& mine = now.per_thread_streams[this_host_thread().id];
    if (mine == nullptr) mine = now.streams.add({.lane = {now.device.create_stream()}});
    handle = mine;
  }
  return now.streams[handle];
}

Ticket Call::submit(Stream& stream, Operation operation, Ticket after) {
  Context& now = context();
  if (stream.capture) {
    require(!stream.capture->is_invalidated, cudaErrorStreamCaptureInvalidated);
    HostGraph& graph = now.graphs[stream.capture->graph];
    stream.captured_ends = NodeList(1, graph.add(std::move(operation), stream.captured_ends));
    return {};
  }
  const bool has_mapped = now.memory.has_mapped() || !now.managed_variables.empty();
  Ticket last;
  for (sim::Graph::Node& step : operation.body.nodes) {
    if (&stream == &now.legacy_stream && !now.captures.empty()) {
      for (auto& [handle, other] : now.streams.all()) {
        if (other.capture && other.lane.is_blocking) {
          spoil(*other.capture, cudaErrorStreamCaptureImplicit);
        }
      }
    }
    // The free takes effect once the device is idle, and only then can a use be seen.
    if (is_given_freed_block(now, step.work)) session_->run_device();
    if (has_mapped) watch_mapped_memory(now, step.work, where());
    now.milliseconds += nominal_milliseconds(step.work);
    last = now.queue.enqueue(stream.lane, std::move(step.work), after, where());
  }
  if (now.queue.is_full()) session_->run_device();
  if (now.has_host_calls || has_mapped) start_watchdog();
  return last;
}

Ticket Call::mark(Stream& stream, Ticket after) {
  Operation nothing;
  nothing.append(sim::Marker{});
  return submit(stream, std::move(nothing), after);
}

void Call::wait(Ticket ticket) const {
  ++context().waits;
  session_->run_device(ticket);
  session_->flush_output();
}

void Call::wait_all() const {
  ++context().waits;
  session_->run_device();
  session_->flush_output();
}

void Call::forbid_in_capture() const {
  const cudaStreamCaptureMode mode = this_host_thread().capture_mode;
  if (mode == cudaStreamCaptureModeRelaxed) return;
  for (const auto& capture : context().captures) {
    const bool binds_me =
        capture->thread == std::this_thread::get_id()
            ? capture->mode != cudaStreamCaptureModeRelaxed
            : capture->mode == cudaStreamCaptureModeGlobal && mode == capture->mode;
    if (binds_me) spoil(*capture, cudaErrorStreamCaptureUnsupported);
  }
}

void Call::spoil(Capture& capture, cudaError_t code) {
  capture.is_invalidated = true;
  throw Refusal{.code = code,
                .problem = "is not allowed while a graph is being captured",
                .why =
                    "a capture only records work, so nothing may wait for that work, allocate, "
                    "or use the default stream. The capture is lost.",
                .fix =
                    "move the call out of the capture, or use its Async form in the captured "
                    "stream.",
                .related = {capture.begun_at, "the capture begins here"}};
}

cudaError_t sticky_error(Session& session) {
  const Context* context = session.existing_context();
  return context == nullptr ? cudaSuccess : cudaError_t(context->device.error());
}

cudaError_t api(const char* name, const std::function<void(Call&)>& body, AfterFault after_fault) {
  HostThread& thread = this_host_thread();
  const bool in_callback = thread.stage == HostThread::Stage::kCallback;
  const InStage inside(in_callback ? thread.stage : HostThread::Stage::kRuntime);
  Call call(name);
  Session& session = call.session();
  if (session.is_finished()) return cudaErrorCudartUnloading;
  ++session.calls;
  thread.call = name;

  const auto fault = [&] {
    return after_fault == AfterFault::kFails ? sticky_error(session) : cudaSuccess;
  };
  cudaError_t code = fault();
  if (code == cudaSuccess) {
    code = attempt(call, in_callback ? refuse_in_callback : body);
    if (code == cudaSuccess) code = fault();
  } else if (static std::uint64_t ignored = 0; ++ignored > kMostCallsAfterFault) {
    session.stop(Outcome::End::kStopped);
  }
  if (code != cudaSuccess) thread.last_error = code;
  return code;
}

Operation host_operation(Call& call, std::function<void()> function) {
  call.context().has_host_calls = true;
  Operation operation{.type = cudaGraphNodeTypeHost};
  operation.append([function = std::move(function)] {
    Session& session = Session::get();
    // After `main`, what the function would use is gone.
    if (session.is_finished()) return;
    session.flush_output();
    const InStage calling_back(HostThread::Stage::kCallback);
    function();
  });
  return operation;
}

Operation host_operation(Call& call, const cudaHostNodeParams& host) {
  require(host.fn != nullptr);
  Operation operation = host_operation(call, [host] { host.fn(host.userData); });
  operation.parameters = host;
  return operation;
}

}  // namespace cdplab::cudart
