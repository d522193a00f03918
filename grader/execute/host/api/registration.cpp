// The entry points that nvcc's generated code and the program's glue call.

#include "compile/text.hpp"
#include "execute/host/call.hpp"
#include "sim/code.hpp"

namespace cdplab::execute::host {
namespace {

// A module's handle is its number, counted from 1.
DeviceName device_name(Call& call, void** module, const char* symbol) {
  DeviceName name{call.session().memory().read_text(symbol), address_of(module) - 1};
  require(name.module < call.session().program().code().symbols.size());
  allowance().keep(name.symbol.size());
  return name;
}

cudaError_t announce(const std::function<void(Call&)>& body) {
  return api("the start of the program", body, AfterFault::kWorks);
}

std::string text_at(Call& call, const char* text) {
  return compile::presentable(call.session().memory().read_text(text));
}

}  // namespace

extern "C" {

cudaError_t cdplab_unsupported(const char* name) {
  const auto give_up = [&](Call& call) {
    call.rename(text_at(call, name));
    throw Unsupported{};
  };
  return api("a call of CUDA", give_up, AfterFault::kWorks);
}

cudaError_t cdplab_removed_call(const char* name, const char* fix) {
  const auto warn = [&](Call& call) {
    call.session().findings().add(
        {.kind = Kind::kLegacyApi,
         .severity = Severity::kWarning,
         .message = text_at(call, name) + " was removed in CUDA 13",
         .labels = {{call.where(), "nvcc alone refuses this"}},
         .why = "cdplab supplies the old call, so that the program can run as it is.",
         .fix = text_at(call, fix)});
  };
  return api("a call of CUDA", warn, AfterFault::kWorks);
}

cudaError_t cdplab_missing_configuration() {
  return api("a call of a kernel", [](Call& call) {
    call.set_chevrons();
    throw Refusal{.code = cudaErrorMissingConfiguration,
                  .kind = Kind::kLaunchFailed,
                  .problem = "has no <<<blocks, threads>>>, so the kernel does not run",
                  .fix =
                      "launch through a pointer with <<<...>>> too. A lab's host entry must not "
                      "be __global__."};
  });
}

cudaError_t __cudaRegisterFunction(void** module, const char* host_function,
                                   char* /*device_function*/, const char* symbol) {
  return announce([&](Call& call) {
    call.session().registry().kernels.insert({host_function, device_name(call, module, symbol)});
  });
}

cudaError_t __cudaRegisterVar(void** module, char* host_variable, char* /*device_address*/,
                              const char* symbol) {
  return announce([&](Call& call) {
    call.session().registry().variables.insert({host_variable, device_name(call, module, symbol)});
  });
}

cudaError_t __cudaRegisterManagedVar(void** module, void** host_pointer, char* /*device_address*/,
                                     const char* symbol) {
  return announce([&](Call& call) {
    call.session().registry().managed.push_back({device_name(call, module, symbol), host_pointer});
  });
}

// Host code calls this before its first use of a managed variable.
char __cudaInitModule(void** /*module*/) {
  api(
      "the first use of a managed variable",
      [](Call& call) { call.session().bind_managed_variables(); }, AfterFault::kWorks);
  return 1;
}

}  // extern "C"

}  // namespace cdplab::execute::host
