#include "execute/host/call.hpp"

#include <fmt/core.h>

#include <exception>
#include <utility>

#include "execute/host/call_text.hpp"
#include "execute/host/mapped_memory.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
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
  // It may have been left in the middle of a step.
  Context* context = call.session().existing_context();
  if (context != nullptr && kind == Kind::kGraderFault) {
    context->device.machine().ending = Ending::kUnsupported;
  }
  call.session().stop(Session::End::kCannotJudge);
}

// What the host queues from now on is after the work that it has had a signal from.
void heed_signals(Session& session) {
  Context* context = session.existing_context();
  if (context == nullptr || session.is_in_callback()) return;
  for (const sim::TaskId task : context->races.take_signallers()) {
    if (context->device.machine().tasks.is_complete(task)) context->device.wait(task);
  }
}

cudaError_t attempt(Call& call, const std::function<void(Call&)>& body) {
  try {
    heed_signals(call.session());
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

Call::Call(std::string name)
    : name_(std::move(name)), where_(session_->host().line_at(session_->request().line)) {
  if (session_->request().ask == wire::Ask::kLaunch) set_chevrons();
}

std::string_view Call::source() const {
  const std::string* text = session_->host().text_of(where_.file);
  return text == nullptr ? std::string_view() : *text;
}

void Call::set_chevrons() {
  is_launch_ = true;
  name_ = "a launch from the host";
}

bool Call::is_result_lost() const {
  return is_launch_ || discards_result(source(), where_.line, name_);
}

void Call::record(const Refusal& refusal) {
  session_->findings().add_refusal(name_, where_, refusal, !is_result_lost(),
                                   session_->thread().id);
}

Stream& Call::stream(cudaStream_t handle) const {
  Context& now = context();
  if (handle == nullptr) {
    handle = session_->host().per_thread_streams ? cudaStreamPerThread : cudaStreamLegacy;
  }
  if (handle == cudaStreamLegacy) return now.legacy_stream;
  if (handle == cudaStreamPerThread) {
    cudaStream_t& mine = now.per_thread_streams[session_->thread().id];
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
  allowance().keep(operation.bytes());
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
    now.milliseconds += nominal_milliseconds(step.work);
    last = now.queue.enqueue(stream.lane, std::move(step.work), after, where());
    now.has_unrun_work = true;
  }
  if (now.queue.is_full()) session_->run_device();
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
  const cudaStreamCaptureMode mode = session_->thread().capture_mode;
  if (mode == cudaStreamCaptureModeRelaxed) return;
  for (const auto& capture : context().captures) {
    const bool binds_me =
        capture->thread == session_->thread().id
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

cudaError_t api(std::string name, const std::function<void(Call&)>& body, AfterFault after_fault) {
  Call call(std::move(name));
  Session& session = call.session();
  HostThread& thread = session.thread();
  const bool in_callback = session.is_in_callback();
  session.last_call = call.name();

  const auto fault = [&] {
    return after_fault == AfterFault::kFails ? sticky_error(session) : cudaSuccess;
  };
  cudaError_t code = fault();
  if (code == cudaSuccess) {
    code = attempt(call, in_callback ? refuse_in_callback : body);
    if (code == cudaSuccess) code = fault();
  } else if (++session.calls_after_fault > kMostCallsAfterFault) {
    session.stop(Session::End::kStopped);
  }
  if (code != cudaSuccess && code != cudaErrorNotReady) thread.last_error = code;
  return code;
}

Operation host_operation(Call& call, sim::Address function,
                         const std::array<std::uint64_t, 3>& arguments) {
  Session& session = call.session();
  session.expect_callback();
  Operation operation{.type = cudaGraphNodeTypeHost};
  operation.append([&session, function, arguments] { session.call_back(function, arguments); });
  return operation;
}

Operation host_operation(Call& call, const cudaHostNodeParams& host) {
  require(host.fn != nullptr);
  Operation operation =
      host_operation(call, reinterpret_cast<sim::Address>(host.fn), {address_of(host.userData)});
  operation.parameters = host;
  return operation;
}

}  // namespace cdplab::execute::host
