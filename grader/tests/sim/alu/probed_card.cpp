#include "probed_card.hpp"

#include <stdexcept>

#include "probe.hpp"

namespace cdplab::sim::alu::testing {
namespace {

constexpr unsigned kBlockSize = 256;

void check(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  const char* name = "an unknown error";
  cuGetErrorName(result, &name);
  throw std::runtime_error(name);
}

CUcontext open_context() {
  CUdevice device = 0;
  CUcontext context = nullptr;
  check(cuInit(0));
  check(cuDeviceGet(&device, 0));
  check(cuDevicePrimaryCtxRetain(&context, device));
  return context;
}

}  // namespace

ProbedCard::ProbedCard(const Form& form) : result_(form.result) {
  static auto* const context = open_context();
  check(cuCtxSetCurrent(context));
  check(cuModuleLoadData(&module_, probe_module(form).c_str()));
  check(cuModuleGetFunction(&kernel_, module_, "probe"));
  check(cuMemAlloc(&operands_, sizeof(Operands)));
  check(cuMemAlloc(&answers_, sizeof(Answers)));
  check(cuMemsetD8(answers_, 0, sizeof(Answers)));
}

ProbedCard::~ProbedCard() {
  cuMemFree(answers_);
  cuMemFree(operands_);
  cuModuleUnload(module_);
}

Answers ProbedCard::answers(const Operands& operands) const {
  CUdeviceptr in = operands_;
  CUdeviceptr out = answers_;
  void* arguments[] = {&in, &out};
  check(cuMemcpyHtoD(in, &operands, sizeof operands));
  check(cuLaunchKernel(kernel_, kCases / kBlockSize, 1, 1, kBlockSize, 1, 1, 0, nullptr, arguments,
                       nullptr));
  Answers answers{};
  check(cuMemcpyDtoH(&answers, out, sizeof answers));
  for (std::uint64_t& answer : answers[0]) answer = extended(answer, result_);
  return answers;
}

}  // namespace cdplab::sim::alu::testing
