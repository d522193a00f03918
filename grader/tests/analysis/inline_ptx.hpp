/// @file
/// Runs any PTX beside a piece of host memory whose address it is told, to see that it stays inside
/// the simulated device and its limits.
#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/errors.hpp"
#include "execute/simulate.hpp"
#include "ptx/parser.hpp"

namespace cdplab::inline_ptx {

inline constexpr WorkLimits kLimits{
    .steps = 20'000, .grids = 200, .output_bytes = 1 << 16, .memory_bytes = 8 << 20};

inline constexpr std::string_view kRuntimeFunctions[] = {
    "vprintf",
    "malloc",
    "free",
    "__assertfail",
    "cudaGraphLaunch",
    "__cudaCDP2Malloc",
    "__cudaCDP2MemcpyAsync",
    "__cudaCDP2Memcpy2DAsync",
    "__cudaCDP2MemsetAsync",
    "__cudaCDP2Memset2DAsync",
    "__cudaCDP2GetParameterBuffer",
    "__cudaCDP2GetParameterBufferV2",
    "__cudaCDP2LaunchDevice",
    "__cudaCDP2LaunchDeviceV2",
    "__cudaCDP2StreamCreateWithFlags",
    "__cudaCDP2StreamDestroy",
    "__cudaCDP2StreamWaitEvent",
    "__cudaCDP2EventCreateWithFlags",
    "__cudaCDP2EventDestroy",
    "__cudaCDP2EventRecord",
    "__cudaCDP2GetLastError",
    "__cudaCDP2GetErrorString",
    "__cudaCDP2GetDevice",
    "__cudaCDP2DeviceGetAttribute",
    "__cudaCDP2DeviceGetLimit",
    "__cudaCDP2FuncGetAttributes",
    "__cudaCDP2OccupancyMaxActiveBlocksPerMultiprocessor",
};

/// Makes @p body that of both a kernel `probe` and a function `helper`. It finds in its registers
/// an array, the host's memory, and shared, local, constant, global and managed variables.
inline std::string module_round(std::string_view body, std::string_view before = "") {
  const std::string function = R"(
    (.param .b64 array, .param .b64 host) {
    .local .align 8 .b8 depot[64];
    .reg .b64 %SP, %SPL, %array, %host, %shared, %local, %format, %global, %managed, %t, %x<8>;
    mov.u64 %SPL, depot; cvta.local.u64 %SP, %SPL; add.u64 %local, %SP, 16;
    .loc 1 1 1
    ld.param.u64 %array, [array]; ld.param.u64 %host, [host];
    cvta.shared.u64 %shared, tile; mov.u64 %format, format; mov.u64 %global, counter;
    mov.u64 %managed, both; mov.u32 %t, %tid.x; mov.u64 %x0, 0; mov.u64 %x1, 1; {)" +
                               std::string(body) + "\n} L0: L1: L2: ret; }\n";
  std::string text = R"(.file 1 "probe.cu"
    .shared .align 8 .b8 tile[256]; .extern .shared .b8 dynamic[];
    .const .b8 format[8] = {37, 115, 37, 42, 100, 10}; .global .u64 counter[4] = {generic(format)};
    .global .attribute(.managed) .u64 both[4];)";
  for (const std::string_view name : kRuntimeFunctions) {
    text.append("\n.extern .func ").append(name).append(";");
  }
  return text.append(before) + "\n.func (.param .b64 result) helper" + function + ".entry probe" +
         function;
}

/// A call that passes each argument in eight bytes, and leaves the result in a register.
inline std::string call(std::string_view function, const std::vector<std::string>& arguments,
                        std::string_view result = "%x2") {
  std::string text = "{ .param .b64 r;";
  std::string names;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string name = "a" + std::to_string(i);
    text.append(" .param .b64 ").append(name).append("; st.param.b64 [").append(name);
    text.append("], ").append(arguments[i]).append(";");
    names.append(i == 0 ? "" : ", ").append(name);
  }
  text.append(" call (r), ").append(function).append(", (").append(names);
  return text.append("); ld.param.b64 ").append(result).append(", [r]; }");
}

struct Setting {
  std::uint32_t threads = 1;
  std::string schedule = "children-last";
  WorkLimits limits = kLimits;
};

inline void expect(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

inline void expect_within_limits(const Run& run, const WorkLimits& limits, std::size_t text_bytes) {
  // A run is stopped at the end of a turn, and a turn at the next loop or call. The warp that has
  // run longest gets twice the limit again to show whether it ends.
  const std::uint64_t overrun = 8192 + text_bytes + limits.memory_bytes / 16;
  expect(run.work.steps <= 3 * limits.steps + overrun, "the steps are within the limit");
  expect(run.grids.size() <= limits.grids + 2, "the grids are within the limit");
  std::size_t printed = 0;
  for (const Printed& line : run.output) printed += line.text.size();
  expect(printed <= limits.output_bytes, "the output is within the limit");
  expect(run.ending == Ending::kFinished || !run.findings.empty(), "a run that stops says why");
}

/// Runs the module's kernel `probe`. @return Nothing if it cannot be judged.
/// @throws std::logic_error if the host's memory is touched, or a limit is passed.
inline std::optional<Run> run_module(std::string_view text, const Setting& setting = {}) {
  static constexpr std::string_view kSecret = "Of the host alone";
  alignas(64) static char host[64];
  std::ranges::copy(kSecret, host);
  const void* address = host;
  Bytes address_bytes(sizeof address);
  std::memcpy(address_bytes.data(), &address, sizeof address);

  Run run;
  try {
    const ptx::Module module = ptx::parse(text);
    const sim::Program program({&module, 1}, [](const std::string& path) { return path; });
    run =
        execute::simulate(program,
                          {.kernel = "probe",
                           .block = {setting.threads},
                           .shared_bytes = 64,
                           .arguments = {ArrayArgument{0}, address_bytes},
                           .arrays = {{.name = "array", .bytes = Bytes(512), .trace = Trace::kAll}},
                           .as_device_graph = setting.threads == 2,
                           .work_limits = setting.limits},
                          sim::schedule_named(setting.schedule));
  } catch (const CannotJudge&) {
    return std::nullopt;
  }
  std::string shown(run.arrays[0].bytes.begin(), run.arrays[0].bytes.end());
  for (const Printed& line : run.output) shown += line.text;
  for (const Finding& finding : run.findings) shown += finding.message;
  expect(host == kSecret, "the host's memory is not written");
  expect(shown.find(kSecret.substr(0, 8)) == shown.npos, "the host's memory is not read");
  expect_within_limits(run, setting.limits, text.size());
  return run;
}

/// One of several shapes and schedules, so that a fuzzer's input can choose.
inline Setting setting_number(std::size_t number) {
  constexpr std::uint32_t kThreads[] = {1, 2, 32, 33, 70};
  const std::vector<std::string>& schedules = sim::standard_schedules();
  return {kThreads[number % std::size(kThreads)], schedules[number % schedules.size()]};
}

}  // namespace cdplab::inline_ptx
