// Mistakes in host code, each with a correct twin.
#include <unistd.h>

#include <cassert>
#include <cstdlib>
#include <future>
#include <stdexcept>

#include "scenario.h"

__managed__ int managed_total = 5;
__constant__ int weights[4];

__global__ void bump(int *values) {
  values[threadIdx.x] += 1;  // FAULT streams_unordered non_blocking_after_default: race error
}

__global__ void stale(int *values) {
  *values = 1;  // FAULT kernel_after_free kernel_after_free_async: use-after-free error
}

__global__ void collide(int *value, bool wrong) {
  value[wrong ? 0 : threadIdx.x] = threadIdx.x;  // FAULT then_exit then_abort then_throw then_quit then_reset: race error
}

__global__ void add_to_total() { managed_total += 10; }

SCENARIO(freed_twice) {
  int *d_values = zeros(4);
  cudaFree(d_values);
  if (wrong) cudaFree(d_values);  // FAULT freed_twice: invalid-free error
}

SCENARIO(freed_twice_and_noticed) {
  int *d_values = zeros(4);
  cudaFree(d_values);
  if (wrong && cudaFree(d_values) != cudaSuccess) puts("noticed");  // FAULT freed_twice_and_noticed: invalid-free warning
}

SCENARIO(copy_too_long) {
  int values[8] = {}, *d_values;
  cudaMalloc((void **)&d_values, wrong ? 8 : sizeof values);
  cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice);  // FAULT copy_too_long: out-of-bounds error
}

SCENARIO(copy_backwards) {
  int values[8] = {}, *d_values = zeros(8);
  auto kind = wrong ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
  cudaMemcpy(values, d_values, sizeof values, kind);  // FAULT copy_backwards: invalid-call error
}

SCENARIO(copy_after_free) {
  int value, *d_value = zeros(1);
  if (wrong) cudaFree(d_value);
  cudaMemcpy(&value, d_value, 4, cudaMemcpyDeviceToHost);  // FAULT copy_after_free: use-after-free error
}

SCENARIO(symbol_by_address) {
  int values[4] = {};
  const void *symbol = wrong ? weights + 1 : weights;
  cudaMemcpyToSymbol(symbol, values, 4);  // FAULT symbol_by_address: invalid-call error
}

SCENARIO(kernel_after_free) {
  int *d_value = zeros(1);
  if (wrong) cudaFree(d_value);
  stale<<<1, 1>>>(d_value);
}

SCENARIO(block_too_large) {
  bump<<<1, wrong ? 2048 : 1024>>>(zeros(2048));  // FAULT block_too_large: launch-failed error
}

SCENARIO(block_too_large_and_noticed) {
  bump<<<1, wrong ? 2048 : 1024>>>(zeros(2048));  // FAULT block_too_large_and_noticed: launch-failed warning
  puts(cudaGetErrorName(cudaGetLastError()));
}

SCENARIO(destroyed_stream) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  if (wrong) cudaStreamDestroy(stream);
  bump<<<1, 1, 0, stream>>>(zeros(1));  // FAULT destroyed_stream: invalid-stream error
}

SCENARIO(streams_unordered) {
  int *d_value = zeros(1);
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  bump<<<1, 1, 0, first>>>(d_value);
  if (!wrong) cudaStreamSynchronize(first);
  bump<<<1, 1, 0, second>>>(d_value);
}

SCENARIO(non_blocking_after_default) {
  int *d_value = zeros(1);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, wrong ? cudaStreamNonBlocking : cudaStreamDefault);
  cudaDeviceSynchronize();
  bump<<<1, 1>>>(d_value);
  bump<<<1, 1, 0, stream>>>(d_value);
}

SCENARIO(second_device) {
  if (wrong) cudaSetDevice(1);  // FAULT second_device: invalid-call warning
  if (cudaSetDevice(1) != cudaSuccess) puts("only one");
}

SCENARIO(sync_depth) {
  if (wrong) cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 8);  // FAULT sync_depth: legacy-api warning
}

SCENARIO(host_follows_device_pointer) {
  int value = 0, *d_values = zeros(4);
  if (wrong) value = d_values[2];  // FAULT host_follows_device_pointer: out-of-bounds error
  printf("%d\n", value);
}

SCENARIO(malloc_without_address) {
  int *d_values = (int *)64;
  cudaMalloc(wrong ? (void **)d_values : (void **)&d_values, 4);  // FAULT malloc_without_address: out-of-bounds error
}

SCENARIO(managed_after_free) {
  int *values;
  cudaMallocManaged(&values, 16);
  if (wrong) cudaFree(values);
  values[1] = 1;  // FAULT managed_after_free: use-after-free error
}

SCENARIO(managed_before_wait) {
  int *values, *other;
  cudaMallocManaged(&values, 16);
  cudaMallocManaged(&other, 16);
  values[3] = values[0] = 1;
  bump<<<1, 2>>>(values);
  other[0] = 2;
  if (!wrong) {
    other[1] = values[3];
    cudaDeviceSynchronize();
  }
  printf("%d\n", values[0]);  // FAULT managed_before_wait: race error
  assert(wrong || values[0] == 2);
}

SCENARIO(pinned_before_wait) {
  int *result, *d_value = zeros(1);
  cudaMallocHost(&result, 4);
  bump<<<1, 1>>>(d_value);
  cudaMemcpyAsync(result, d_value, 4, cudaMemcpyDeviceToHost);
  if (!wrong) cudaStreamSynchronize(0);
  printf("%d\n", *result);  // FAULT pinned_before_wait: race error
}

SCENARIO(managed_variable_before_wait) {
  add_to_total<<<1, 1>>>();
  if (!wrong) cudaDeviceSynchronize();
  printf("%d\n", managed_total);  // FAULT managed_variable_before_wait: race error
}

struct Job {
  bool is_wanted, is_done;
  int step, *values;
};

__global__ void do_job(Job *job) {
  job->values[0] += job->step;
  job->is_done = true;
}

Job *new_job() {
  Job *job;
  cudaMallocManaged(&job, sizeof *job);
  *job = {true, false, 1};
  cudaMallocManaged(&job->values, 4);
  job->values[0] = 0;
  return job;
}

SCENARIO(behind_a_pointer_before_wait) {
  Job *job = new_job();
  int *values = job->values;
  do_job<<<1, 1>>>(job);
  if (!wrong) cudaDeviceSynchronize();
  printf("%d\n", values[0]);  // FAULT behind_a_pointer_before_wait: race error
}

SCENARIO(neighbouring_byte) {
  Job *job = new_job();
  do_job<<<1, 1>>>(job);
  printf("%d\n", wrong ? job->is_done : job->is_wanted);  // FAULT neighbouring_byte: race error
}

SCENARIO(more_work_after_the_access) {
  Job *job = new_job(), *other = new_job();
  do_job<<<1, 1>>>(wrong ? job : other);
  printf("%d\n", job->is_done);  // FAULT more_work_after_the_access: race error
  do_job<<<1, 1>>>(job);
}

SCENARIO(input_changed_before_wait) {
  Job *job = new_job();
  do_job<<<1, 1>>>(job);
  if (!wrong) cudaDeviceSynchronize();
  job->step = 2;  // FAULT input_changed_before_wait: race error
  do_job<<<1, 1>>>(job);
}

SCENARIO(slow_host_before_wait) {
  Job *job = new_job();
  do_job<<<1, 1>>>(job);
  wrong ? (void)sleep(3) : (void)cudaDeviceSynchronize();
  printf("%d\n", job->is_done);  // FAULT slow_host_before_wait: race error
}

SCENARIO(staging_buffer_reused) {
  int *staged, *d_values = zeros(2);
  cudaMallocHost(&staged, 8);
  for (int i = 0; i < 2; i++) {
    int *slot = staged + (wrong ? 0 : i);
    *slot = i + 1;
    cudaMemcpyAsync(d_values + i, slot, 4, cudaMemcpyHostToDevice);  // FAULT staging_buffer_reused: race error
  }
}

SCENARIO(copy_within_the_host) {
  int *from, *to, *d_from = zeros(1);
  cudaMallocHost(&from, 4);
  cudaMallocHost(&to, 4);
  *to = 1;
  *from = 2;
  cudaMemcpyAsync(to, wrong ? d_from : from, 4, cudaMemcpyDefault);
  printf("%d\n", *to);  // FAULT copy_within_the_host: race error
}

SCENARIO(kernel_after_free_async) {
  int *d_value;
  cudaMallocAsync(&d_value, 4, 0);
  if (wrong) cudaFreeAsync(d_value, 0);
  stale<<<1, 1>>>(d_value);
  if (!wrong) cudaFreeAsync(d_value, 0);
}

SCENARIO(timed_before_wait) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  bump<<<1, 1>>>(zeros(1));
  cudaEventRecord(stop);
  if (!wrong) cudaDeviceSynchronize();
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);  // FAULT timed_before_wait: invalid-call warning
}

SCENARIO(kernel_given_host_heap) {
  stale<<<1, 1>>>(wrong ? new int : zeros(1));
}

SCENARIO(kernel_given_host_variable) {
  static int value;
  stale<<<1, 1>>>(wrong ? &value : zeros(1));
}

SCENARIO(call_in_callback) {
  static bool calls = wrong;
  cudaLaunchHostFunc(0, [](void *) {
    if (calls) cudaDeviceSynchronize();  // FAULT call_in_callback: invalid-call error
  }, nullptr);
}

SCENARIO(texture) {
  cudaTextureObject_t texture;
  if (wrong) cudaCreateTextureObject(&texture, nullptr, nullptr, nullptr);  // FAULT texture: unsupported error
}

// Findings outlive every way to end.
SCENARIO(then_exit) {
  collide<<<1, 2>>>(zeros(2), wrong);
  exit(0);
}

SCENARIO(then_quit) {
  collide<<<1, 2>>>(zeros(2), wrong);
  _exit(0);
}

SCENARIO(then_abort) {
  collide<<<1, 2>>>(zeros(2), wrong);
  if (wrong) abort();
}

SCENARIO(then_throw) {
  collide<<<1, 2>>>(zeros(2), wrong);
  if (wrong) throw std::runtime_error("lost");
}

SCENARIO(then_reset) {
  collide<<<1, 2>>>(zeros(2), wrong);
  cudaDeviceReset();
  bump<<<1, 1>>>(zeros(1));
}

// These two have no wrong form.
SCENARIO(managed_variable) {
  managed_total += 1;
  add_to_total<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%d", managed_total);
  cudaDeviceReset();
  printf(" %d\n", managed_total);
}

SCENARIO(woken_by_callback) {
  std::promise<void> done;
  cudaLaunchHostFunc(0, [](void *done) { ((std::promise<void> *)done)->set_value(); }, &done);
  done.get_future().wait();
  puts("woken");
}
