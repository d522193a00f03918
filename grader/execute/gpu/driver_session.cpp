#include "execute/gpu/driver_session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <deque>

#include "base/errors.hpp"
#include "base/library.hpp"
#include "compile/text.hpp"
#include "compile/toolkit.hpp"

namespace cdplab::gpu {
namespace {

// From the driver API, whose values never change. Building needs no toolkit this way.
using Handle = void*;
using DeviceAddress = std::uint64_t;
enum DriverLimit { kStackLimit = 0, kPrintfLimit = 1, kHeapLimit = 2, kPendingLaunchLimit = 4 };
enum DriverAttribute { kCapabilityMajor = 75, kCapabilityMinor = 76 };
enum LinkOption { kErrorLog = 5, kErrorLogSize = 6 };
enum LinkInput { kPtxInput = 1, kLibraryInput = 4 };
constexpr std::uint64_t kDeviceLaunchableGraph = 4;
constexpr int kOldestCapability = 75;

/// An invalid launch, too few resources, and the faults of a running kernel.
constexpr std::array kProgramErrors = {1, 700, 701, 710, 714, 715, 716, 717, 718, 719};

/// Keeps the card busy while the host queues a launch, so that the host's time is not measured.
constexpr const char* kHold = R"(.version 7.0
.target sm_75
.address_size 64
.visible .entry hold() {
  .reg .b64 %end, %now;
  .reg .pred %early;
  mov.u64 %end, %clock64;
  add.u64 %end, %end, 1000000;
again:
  mov.u64 %now, %clock64;
  setp.lt.u64 %early, %now, %end;
  @%early bra again;
  ret;
})";

/// Counts how many blocks of one size the heap can still give, and frees them again.
constexpr const char* kHeapGauge = R"(.version 7.0
.target sm_75
.address_size 64
.extern .func (.param .b64 block) malloc(.param .b64 size);
.extern .func free(.param .b64 block);
.visible .entry gauge(.param .u64 result, .param .u64 block_bytes) {
  .reg .b64 %out, %size, %last, %block, %count;
  .reg .pred %none;
  .param .b64 argument;
  .param .b64 answer;
  ld.param.u64 %out, [result];
  ld.param.u64 %size, [block_bytes];
  mov.u64 %last, 0;
  mov.u64 %count, 0;
take:
  st.param.b64 [argument], %size;
  call (answer), malloc, (argument);
  ld.param.b64 %block, [answer];
  setp.eq.u64 %none, %block, 0;
  @%none bra give_back;
  st.u64 [%block], %last;
  mov.u64 %last, %block;
  add.u64 %count, %count, 1;
  bra take;
give_back:
  st.u64 [%out], %count;
  setp.eq.u64 %none, %last, 0;
  @%none ret;
  ld.u64 %block, [%last];
  st.param.b64 [argument], %last;
  call free, (argument);
  mov.u64 %last, %block;
  bra give_back;
}
)";

Library load_driver() {
  try {
    return Library("libcuda.so.1");
  } catch (const CannotJudge&) {
    throw CannotJudge("no NVIDIA driver is installed");
  }
}

/// The linker hides a static kernel from the host.
std::string with_visible_kernels(std::string_view ptx) {
  std::string text;
  for (const std::string_view line : compile::split_lines(ptx)) {
    text += fmt::format("{}{}\n", line.starts_with(".entry ") ? ".visible " : "", line);
  }
  return text;
}

class DriverSession : public CardSession {
 public:
  DriverSession() {
    const std::string toolkit_version = toolkit_.version();  // It forks, so it comes first.
    // Jobs use one stream, and a context with fewer queues starts sooner.
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);
    if (const int error = driver_.call("cuInit", 0U); error != 0) {
      throw CannotJudge("the NVIDIA driver has no GPU to offer: " + describe(error));
    }
    choose_device();
    require_matching_toolkit(toolkit_version);
  }

  [[nodiscard]] std::string card_name() const override {
    std::array<char, 256> name{};
    require("cuDeviceGetName", name.data(), int(name.size()), device_);
    return name.data();
  }

  [[nodiscard]] Outcome run(const std::string& ptx, const Job& job) override {
    if (stream_ == nullptr) start_context(job.limits);
    if (ptx != linked_ptx_) {
      linked_ = link(with_visible_kernels(ptx));
      linked_ptx_ = ptx;
    }
    const bool uses_heap = compile::contains(ptx, "malloc") || compile::contains(ptx, "Malloc");
    if (uses_heap && empty_heap_room_ == 0) empty_heap_room_ = heap_room(job.limits);
    Outcome outcome = execute(linked_, job);
    if (uses_heap && outcome.error == 0) {
      // The allocator keeps a little for itself even when all is freed.
      outcome.leaked = heap_room(job.limits) < empty_heap_room_ - empty_heap_room_ / 16;
    }
    return outcome;
  }

 private:
  [[nodiscard]] std::string describe(int error) const {
    const char* text = nullptr;
    driver_.call("cuGetErrorString", error, &text);
    return fmt::format("{} (error {})", text == nullptr ? "unknown" : text, error);
  }

  template <typename... Arguments>
  void require(const char* function, Arguments... arguments) const {
    if (const int error = driver_.call(function, arguments...); error != 0) {
      throw CannotJudge(fmt::format("the GPU driver failed in {}: {}", function, describe(error)));
    }
  }

  void choose_device() {
    int count = 0;
    require("cuDeviceGetCount", &count);
    for (int index = 0; index < count; ++index) {
      int major = 0;
      int minor = 0;
      require("cuDeviceGet", &device_, index);
      require("cuDeviceGetAttribute", &major, kCapabilityMajor, device_);
      require("cuDeviceGetAttribute", &minor, kCapabilityMinor, device_);
      if (10 * major + minor >= kOldestCapability) return;
    }
    throw CannotJudge("no GPU here has compute capability 7.5 or later");
  }

  void require_matching_toolkit(const std::string& toolkit) const {
    int newest = 0;
    require("cuDriverGetVersion", &newest);
    if (newest <
        1000 * compile::number_after(toolkit, "") + 10 * compile::number_after(toolkit, ".")) {
      throw CannotJudge(fmt::format(
          "the driver runs code of CUDA {}.{} at most, but the toolkit is {}; update the driver, "
          "or name an older toolkit in CDPLAB_CUDA",
          newest / 1000, newest % 1000 / 10, toolkit));
    }
    if (toolkit_.device_runtime.empty()) throw CannotJudge("the toolkit has no libcudadevrt.a");
  }

  void start_context(const DeviceLimits& limits) {
    Handle context = nullptr;
    require("cuDevicePrimaryCtxRetain", &context, device_);
    require("cuCtxSetCurrent", context);
    require("cuCtxSetLimit", kStackLimit, limits.stack_bytes);
    require("cuCtxSetLimit", kPrintfLimit, limits.printf_bytes);
    require("cuCtxSetLimit", kHeapLimit, limits.heap_bytes);
    require("cuCtxSetLimit", kPendingLaunchLimit, limits.pending_launches);
    require("cuStreamCreate", &stream_, 0U);
    Handle module = nullptr;
    require("cuModuleLoadData", &module, kHold);
    require("cuModuleGetFunction", &hold_, module, "hold");
    for (Handle& event : events_) require("cuEventCreate", &event, 0U);
  }

  /// Gives machine code for this card.
  [[nodiscard]] std::string link(const std::string& ptx) const {
    std::array<char, 1024> log{};
    std::array options = {kErrorLog, kErrorLogSize};
    std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
    Handle linker = nullptr;
    char* image = nullptr;
    std::size_t size = 0;
    require("cuLinkCreate_v2", unsigned(options.size()), options.data(), values.data(), &linker);
    try {
      require("cuLinkAddData_v2", linker, kPtxInput, ptx.c_str(), ptx.size() + 1, "answer", 0U,
              nullptr, nullptr);
      require("cuLinkAddFile_v2", linker, kLibraryInput, toolkit_.device_runtime.c_str(), 0U,
              nullptr, nullptr);
      require("cuLinkComplete", linker, &image, &size);
    } catch (const CannotJudge& error) {
      throw CannotJudge(fmt::format("{} {}", error.what(), compile::presentable(log.data())));
    }
    std::string code(image, size);
    require("cuLinkDestroy", linker);
    return code;
  }

  /// Loads the code anew, which resets its variables. After an error the process must end, so
  /// nothing is freed then.
  [[nodiscard]] Outcome execute(std::string_view code, const Job& job) const {
    Handle module = nullptr;
    Handle kernel = nullptr;
    require("cuModuleLoadData", &module, code.data());
    require("cuModuleGetFunction", &kernel, module, job.kernel.c_str());
    std::vector<DeviceAddress> addresses;
    for (const Array& array : job.arrays) {
      DeviceAddress& address = addresses.emplace_back();
      if (array.is_constant) {
        require("cuModuleGetGlobal_v2", &address, nullptr, module, array.name.c_str());
      } else {
        require("cuMemAlloc_v2", &address, std::max<std::size_t>(array.bytes.size(), 1));
      }
      require("cuMemcpyHtoD_v2", address, array.bytes.data(), array.bytes.size());
    }

    Outcome outcome;
    outcome.error = job.as_device_graph ? run_in_graph(kernel, job, addresses)
                                        : run_timed(kernel, job, addresses, outcome.microseconds);
    if (outcome.error != 0) {
      outcome.error_text = describe(outcome.error);
      if (std::ranges::count(kProgramErrors, outcome.error) != 0) return outcome;
      throw CannotJudge("the GPU failed: " + outcome.error_text);
    }
    for (std::size_t i = 0; i < addresses.size(); ++i) {
      Bytes& bytes = outcome.arrays.emplace_back(job.arrays[i].bytes.size());
      require("cuMemcpyDtoH_v2", bytes.data(), addresses[i], bytes.size());
      if (!job.arrays[i].is_constant) require("cuMemFree_v2", addresses[i]);
    }
    require("cuModuleUnload", module);
    return outcome;
  }

  int launch(Handle kernel, const Job& job, const std::vector<DeviceAddress>& addresses) const {
    std::vector<const void*> arguments;
    std::deque<DeviceAddress> pointers;
    for (const Argument& argument : job.arguments) {
      if (const auto* scalar = std::get_if<Bytes>(&argument)) {
        arguments.push_back(scalar->data());
      } else {
        const auto [array, offset] = std::get<ArrayArgument>(argument);
        arguments.push_back(&pointers.emplace_back(addresses.at(array) + offset));
      }
    }
    return driver_.call("cuLaunchKernel", kernel, job.grid.x, job.grid.y, job.grid.z, job.block.x,
                        job.block.y, job.block.z, job.shared_bytes, stream_, arguments.data(),
                        nullptr);
  }

  [[nodiscard]] int wait_after(int error) const {
    return error != 0 ? error : driver_.call("cuCtxSynchronize");
  }

  int run_timed(Handle kernel, const Job& job, const std::vector<DeviceAddress>& addresses,
                float& microseconds) const {
    if (const int error = launch(hold_, {}, {}); error != 0) return error;
    require("cuEventRecord", events_[0], stream_);
    int error = launch(kernel, job, addresses);
    if (error == 0) error = wait_after(driver_.call("cuEventRecord", events_[1], stream_));
    if (error != 0) return error;
    float milliseconds = 0;
    require("cuEventElapsedTime", &milliseconds, events_[0], events_[1]);
    microseconds = milliseconds * 1000;
    return 0;
  }

  int run_in_graph(Handle kernel, const Job& job,
                   const std::vector<DeviceAddress>& addresses) const {
    Handle graph = nullptr;
    Handle runnable = nullptr;
    require("cuStreamBeginCapture_v2", stream_, 0);
    int error = launch(kernel, job, addresses);
    if (error != 0) return error;
    require("cuStreamEndCapture", stream_, &graph);
    error = driver_.call("cuGraphInstantiateWithFlags", &runnable, graph, kDeviceLaunchableGraph);
    if (error != 0) return error;
    require("cuGraphUpload", runnable, stream_);
    error = wait_after(driver_.call("cuGraphLaunch", runnable, stream_));
    if (error != 0) return error;
    require("cuGraphExecDestroy", runnable);
    require("cuGraphDestroy", graph);
    return 0;
  }

  /// In blocks so large that counting them is quick.
  [[nodiscard]] std::uint64_t heap_room(const DeviceLimits& limits) const {
    using Word = std::array<std::uint8_t, 8>;
    const auto size =
        std::bit_cast<Word>(std::max<std::uint64_t>(limits.heap_bytes / 128, 1 << 16));
    const Outcome outcome =
        execute(kHeapGauge, {.kernel = "gauge",
                             .arguments = {ArrayArgument{0}, Bytes(size.begin(), size.end())},
                             .arrays = {{.bytes = Bytes(sizeof(Word))}}});
    if (outcome.error != 0)
      throw CannotJudge("cannot measure the GPU's heap: " + outcome.error_text);
    Word count{};
    std::ranges::copy(outcome.arrays.front(), count.begin());
    return std::bit_cast<std::uint64_t>(count);
  }

  Library driver_ = load_driver();
  compile::Toolkit toolkit_ = compile::find_toolkit();
  int device_ = 0;
  Handle stream_ = nullptr;  ///< Null until the first job.
  Handle hold_ = nullptr;
  std::array<Handle, 2> events_{};
  std::string linked_ptx_;
  std::string linked_;
  std::uint64_t empty_heap_room_ = 0;
};

}  // namespace

std::unique_ptr<CardSession> open_driver_session() { return std::make_unique<DriverSession>(); }

}  // namespace cdplab::gpu
