#include "debug/dap/adapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.hpp"
#include "debug/narration.hpp"
#include "debug/prompt.hpp"

namespace cdplab::debug::dap {
namespace {

const report::Style kPlain{.findings_folder = ""};

/// An empty object unless it is a shallow one, since copying JSON takes a call for each level.
Json parse_request(std::string_view body) {
  constexpr int kDeepest = 16;
  const Json parsed = Json::parse(
      body,
      [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth < kDeepest; },
      false);
  return parsed.is_object() ? parsed : Json::object();
}

const char* reason_name(const Stop& stop) {
  switch (stop.reason) {
    case Stop::Reason::kStart: return "entry";
    case Stop::Reason::kStep: return "step";
    case Stop::Reason::kBreakpoint: return "breakpoint";
    case Stop::Reason::kWatchpoint: return "data breakpoint";
    case Stop::Reason::kPaused: return "pause";
    default: return "exception";
  }
}

}  // namespace

bool Adapter::interrupts(std::string_view body) {
  const Json command = parse_request(body).value("command", Json());
  return command == "pause" || command == "disconnect" || command == "terminate";
}

void Adapter::send(Json message) {
  message["seq"] = ++last_seq_;
  links_.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Adapter::send_event(const char* name, Json body) {
  send({{"type", "event"}, {"event", name}, {"body", std::move(body)}});
}

void Adapter::print(const char* category, const std::string& text) {
  if (!text.empty()) send_event("output", {{"category", category}, {"output", text}});
}

Debugger& Adapter::debugger() {
  if (!debugger_) throw InputError("nothing has been launched");
  return *debugger_;
}

Inspector& Adapter::inspector() {
  return inspector_ ? *inspector_ : inspector_.emplace(debugger(), breakpoints_.first_line);
}

void Adapter::handle(std::string_view body) {
  const Json request = parse_request(body);
  Json response = {{"type", "response"},
                   {"request_seq", request.value("seq", Json(0))},
                   {"command", request.value("command", Json(""))},
                   {"success", true}};
  try {
    const Json arguments = request.value("arguments", Json());
    response["body"] =
        answer(response["command"], arguments.is_null() ? Json::object() : arguments);
  } catch (const std::exception& error) {
    after_response_ = nullptr;
    response.update({{"success", false}, {"message", error.what()}});
  }
  send(std::move(response));
  try {
    if (const auto action = std::exchange(after_response_, nullptr)) action();
  } catch (const std::exception& error) {
    print("stderr", fmt::format("cdplab: {}\n", error.what()));
    inspector_.reset();
    debugger_.reset();
    send_event("terminated");
  }
}

Json Adapter::initialize(const Json& arguments) {
  breakpoints_.first_line = arguments.value("linesStartAt1", true) ? 1 : 0;
  after_response_ = [this] { send_event("initialized"); };
  Json capabilities;
  for (const char* name :
       {"ConfigurationDoneRequest", "FunctionBreakpoints", "ConditionalBreakpoints",
        "DataBreakpoints", "StepBack", "EvaluateForHovers", "ExceptionInfoRequest",
        "DelayedStackTraceLoading"}) {
    capabilities[std::string("supports") + name] = true;
  }
  return capabilities;
}

void Adapter::launch(const Json& arguments) {
  if (debugger_) throw InputError("a run has been launched already");
  stops_on_entry_ = arguments.value("stopOnEntry", false);
  first_finding_ = arguments.value("at", "");
  try {
    debugger_.emplace(links_.open(arguments), links_.wants_pause);
  } catch (const DoesNotCompile& error) {
    for (const Finding& each : error.findings)
      print("stderr", describe_finding(each, error.files, kPlain));
    throw;
  }
  print("console", fmt::format("Debugging {}. Here, `help` lists commands such as `info grids`.\n",
                               debugger_->target().title));
  after_response_ = [this] {
    for (const Json& each : breakpoints_.apply_all(*debugger_))
      send_event("breakpoint", {{"reason", "changed"}, {"breakpoint", each}});
    begin();
  };
}

void Adapter::begin() {
  if (!debugger_ || !is_configured_) return;
  if (!first_finding_.empty()) {
    debugger_->go_to_finding(std::exchange(first_finding_, ""));
  } else if (stops_on_entry_) {
    debugger_->step(Step::kInto, Direction::kForwards);
  } else {
    debugger_->resume(Direction::kForwards);
  }
  report_stop();
}

void Adapter::report_stop() {
  inspector_.reset();
  const Stop& stop = debugger_->stop();
  print("stdout", debugger_->take_output());
  if (stop.finding)
    print("stderr", describe_finding(*stop.finding, debugger_->target().files, kPlain));
  const std::string reason = describe_reason(*debugger_);
  if (!stop.note.empty() || stop.reason == Stop::Reason::kEnd) print("console", reason + "\n");
  if (stop.race && stop.finding) print("console", "`other` goes to the race's other access.\n");
  if (stop.reason == Stop::Reason::kEnd) {
    const std::vector<Finding>& findings = debugger_->findings();
    print("console", list_findings(findings));
    if (!has_error(findings) || std::exchange(is_held_at_end_, true)) {
      send_event("exited", {{"exitCode", has_error(findings) ? 1 : 0}});
      return send_event("terminated");
    }
    print("console", "`finding 1` goes to the first. You can also step back from here.\n");
  } else {
    is_held_at_end_ = false;
  }
  Json body = {{"reason", std::exchange(stops_on_entry_, false) ? "entry" : reason_name(stop)},
               {"threadId", kStoppedThread},
               {"allThreadsStopped", true}};
  if (body["reason"] == "exception") body["text"] = exception_info()["description"];
  if (const int id = breakpoints_.editor_id(stop.breakpoint))
    body["hitBreakpointIds"] = Json::array({id});
  send_event("stopped", std::move(body));
}

Json Adapter::exception_info() {
  const Stop& stop = debugger().stop();
  const Finding* finding = stop.finding ? &*stop.finding : nullptr;
  if (finding == nullptr && stop.reason == Stop::Reason::kEnd && !debugger_->findings().empty())
    finding = &debugger_->findings().front();
  return {{"exceptionId", finding != nullptr ? kind_name(finding->kind)
                          : stop.race        ? "race"
                                             : "none"},
          {"description", finding != nullptr ? finding->message : stop.note},
          {"breakMode", "always"}};
}

bool Adapter::plan_move(const std::string& command, const Json& arguments) {
  using enum Direction;
  static const std::map<std::string, std::pair<std::optional<Step>, Direction>> kMoves = {
      {"continue", {std::nullopt, kForwards}}, {"reverseContinue", {std::nullopt, kBackwards}},
      {"next", {Step::kOver, kForwards}},      {"stepBack", {Step::kOver, kBackwards}},
      {"stepIn", {Step::kInto, kForwards}},    {"stepOut", {Step::kOut, kForwards}}};
  const auto move = kMoves.find(command);
  if (move == kMoves.end()) return false;
  debugger().choose_thread(inspector().thread_in(arguments));
  after_response_ = [this, how = move->second] {
    how.first ? debugger_->step(*how.first, how.second) : debugger_->resume(how.second);
    report_stop();
  };
  return true;
}

/// The console also takes the prompt's commands, for what the protocol has no request for.
Json Adapter::evaluate(const Json& arguments) {
  const std::string text = arguments.at("expression");
  try {
    return inspector().evaluate(arguments);
  } catch (const InputError&) {
    if (arguments.value("context", "") != "repl" || !Prompt::knows(text) || !debugger_) throw;
  }
  Prompt prompt(*debugger_, kPlain);
  prompt.select(inspector().frame_in(arguments));
  const sim::ThreadId thread = debugger_->thread();
  std::string result = prompt.execute(text);
  if (result.ends_with('\n')) result.pop_back();
  if (debugger_->thread() != thread || prompt.has_moved()) {
    inspector_.reset();
    is_held_at_end_ = debugger_->stop().reason == Stop::Reason::kEnd;
    after_response_ = [this] {
      send_event("stopped",
                 {{"reason", "goto"}, {"threadId", kStoppedThread}, {"allThreadsStopped", true}});
    };
  }
  return {{"result", result}, {"variablesReference", 0}};
}

Json Adapter::answer(const std::string& command, const Json& arguments) {
  if (command == "initialize") return initialize(arguments);
  if (command == "threads" && !debugger_) return {{"threads", Json::array()}};
  if (command == "threads") return inspector().threads(arguments);
  if (command == "stackTrace") return inspector().stack_trace(arguments);
  if (command == "scopes") return inspector().scopes(arguments);
  if (command == "variables") return inspector().variables(arguments);
  if (command == "evaluate") return evaluate(arguments);
  if (command == "exceptionInfo") return exception_info();
  if (command == "dataBreakpointInfo")
    return breakpoints_.offer_watch(arguments, inspector(), debugger());
  if (command == "setBreakpoints" || command == "setFunctionBreakpoints" ||
      command == "setDataBreakpoints")
    return breakpoints_.set(command, arguments, debugger_ ? &*debugger_ : nullptr);
  if (plan_move(command, arguments)) return {{"allThreadsContinued", true}};
  if (command == "launch") {
    launch(arguments);
  } else if (command == "configurationDone") {
    if (!std::exchange(is_configured_, true)) after_response_ = [this] { begin(); };
  } else if (command == "disconnect") {
    is_over_ = true;
  } else if (command == "terminate") {
    after_response_ = [this] { send_event("terminated"); };
  } else if (command != "pause" && command != "setExceptionBreakpoints") {
    throw InputError(command.empty() ? "that is no request"
                                     : fmt::format("`{}` is not supported", command));
  }
  return Json::object();
}

}  // namespace cdplab::debug::dap
