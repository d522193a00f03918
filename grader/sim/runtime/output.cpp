/// @file
/// `printf` and `assert` in device code.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/runtime/call.hpp"
#include "sim/runtime/printf_format.hpp"

namespace cdplab::sim {
namespace {

/// What a short line takes of an H100's buffer.
constexpr std::size_t kPrintfRecordBytes = 256;

/// The buffer that the compiler fills for `vprintf`: each value aligned to its size.
class ArgumentBuffer : public PrintfArguments {
 public:
  ArgumentBuffer(const Call& call, Address start) : call_(call), start_(start) {}

  std::uint64_t next(unsigned bytes) override {
    if (start_ == 0) {
      call_.machine.report(
          call_.fault(Problem::kUnsetValue, "by printing an argument that is missing"));
      return 0;
    }
    const std::size_t offset = (used_ + bytes - 1) / bytes * bytes;
    used_ = offset + bytes;
    return call_.read(start_ + offset, bytes, "by printing it");
  }

  std::string text_at(std::uint64_t address, std::size_t longest) override {
    // One byte past the limit of output is enough to give the run up.
    std::string text = call_.read_text(address, std::min(longest, room_ + 1));
    room_ -= std::min(room_, text.size());
    return text;
  }

 private:
  const Call& call_;
  Address start_;
  std::size_t used_ = 0;
  std::size_t room_ = call_.machine.work_limits.output_bytes;
};

std::uint64_t print(const Call& call) {
  Machine& machine = call.machine;
  RuntimeState& runtime = machine.runtime;
  if (call.argument(0) == 0) return std::uint64_t(-1);
  machine.progress.note_change();
  if (machine.budget.has_given_up()) return 0;
  ArgumentBuffer arguments(call, call.argument(1));
  const std::string format = call.read_text(call.argument(0));
  const Formatted formatted = format_printf(format, arguments);
  if (!formatted.unknown.empty())
    machine.report(call.fault(Problem::kUnknownConversion, formatted.unknown));
  machine.clock += format.size() / kPrintfRecordBytes;

  // Keeping a call costs more than its text, so a flood of tiny ones must count for more too.
  constexpr std::size_t kLeastCounted = 64;
  runtime.output_bytes += std::max(formatted.text.size(), kLeastCounted);
  if (runtime.output_bytes > machine.work_limits.output_bytes) {
    machine.budget.give_up(
        fmt::format("more than {} MiB of output", machine.work_limits.output_bytes >> 20));
    return 0;
  }
  runtime.printf_bytes_used += kPrintfRecordBytes;
  if (runtime.printf_bytes_used > machine.limits.printf_bytes) {
    machine.report(call.fault(Problem::kPrintfOverflow,
                              std::to_string(machine.limits.printf_bytes / kPrintfRecordBytes)));
  }
  runtime.output += formatted.text;
  machine.notify(&Observer::on_print, call.thread(), call.site(), formatted.text);
  return std::uint64_t(formatted.arguments);
}

std::uint64_t fail_assertion(const Call& call) {
  constexpr std::size_t kLongestCondition = 200;
  call.machine.stop(
      call.fault(Problem::kAssert, call.read_text(call.argument(0), kLongestCondition)),
      kErrorAssert);
}

}  // namespace

std::span<const RuntimeFunction> output_functions() {
  static constexpr auto kFunctions = std::to_array<RuntimeFunction>({
      {"vprintf", print, true},
      {"__assertfail", fail_assertion},
  });
  return kFunctions;
}

}  // namespace cdplab::sim
