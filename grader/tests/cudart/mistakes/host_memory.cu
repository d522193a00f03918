// Mistakes in what host code does to memory, each with a correct twin.
#include <unistd.h>

#include <atomic>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "scenario.h"

__global__ void set(int *value, int to) { *value = to; }
__global__ void add(int *value) { atomicAdd(value, 1); }  // FAULT managed_starts_unset: uninitialized-read error

int *managed(int count) {
  int *block;
  cudaMallocManaged(&block, count * sizeof(int));
  memset(block, 0, count * sizeof(int));
  return block;
}

SCENARIO(copy_past_local_array) {
  int values[8];
  cudaMemcpy(values, zeros(9), wrong ? 36 : 32, cudaMemcpyDeviceToHost);  // FAULT copy_past_local_array: out-of-bounds error
}

int table[8];
SCENARIO(copy_past_global_array) {
  cudaMemcpy(zeros(9), table + 1, wrong ? 32 : 28, cudaMemcpyHostToDevice);  // FAULT copy_past_global_array: out-of-bounds error
}

SCENARIO(checked_copy_past_vector) {
  std::vector<int> values(wrong ? 8 : 9);  // FAULT checked_copy_past_vector: out-of-bounds error
  if (cudaMemcpy(values.data(), zeros(9), 36, cudaMemcpyDeviceToHost) != cudaSuccess) puts("seen");
}

SCENARIO(host_past_managed_block) {
  managed(4)[wrong ? 4 : 3] = 1;  // FAULT host_past_managed_block: out-of-bounds error
}

SCENARIO(managed_starts_unset) {
  int *value;
  cudaMallocManaged(&value, sizeof(int));
  if (!wrong) sscanf("0", "%d", value);
  add<<<1, 1>>>(value);
}

SCENARIO(unset_bytes_copied_back) {
  int values[64], *d_values;
  cudaMalloc(&d_values, sizeof values);
  cudaMemset(d_values, 0, wrong ? 64 : sizeof values);
  cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost);  // FAULT unset_bytes_copied_back: uninitialized-read warning
}

SCENARIO(wide_memset_value) {
  cudaMemset(zeros(1), wrong ? 1000 : 0x3f3f3f3f, 4);  // FAULT wide_memset_value: invalid-call warning
}

// The work has run by then, but the host has not waited for it.
SCENARIO(waits_for_other_stream) {
  int *first = managed(1), *second = managed(1);
  cudaStream_t one, other;
  cudaStreamCreate(&one);
  cudaStreamCreate(&other);
  set<<<1, 1, 0, one>>>(first, 1);
  set<<<1, 1, 0, other>>>(second, 2);
  cudaStreamSynchronize(other);
  printf("%d\n", wrong ? *first : *second);  // FAULT waits_for_other_stream: race error
}

SCENARIO(queries_ignored) {
  int *value = managed(1);
  set<<<1, 1>>>(value, 1);
  for (int i = 0; i < 10; i++) {
    cudaStreamQuery(0);
  }
  while (!wrong && cudaStreamQuery(0) != cudaSuccess) continue;
  printf("%d\n", *value);  // FAULT queries_ignored: race error
}

SCENARIO(library_copy_before_wait) {
  int *values = managed(64), copy[64];
  set<<<1, 1>>>(values + 63, 1);
  std::copy(values, values + (wrong ? 64 : 63), copy);  // FAULT library_copy_before_wait: race error
}

SCENARIO(registered_before_wait) {
  static int value;
  cudaHostRegister(&value, sizeof value, cudaHostRegisterMapped);
  set<<<1, 1>>>(&value, 7);
  if (!wrong) cudaDeviceSynchronize();
  assert(value == 7 || wrong);  // FAULT registered_before_wait: race error
}

SCENARIO(one_volatile_read) {
  volatile int *value = managed(1);
  set<<<1, 1>>>((int *)value, 1);
  while (*value == 0 && !wrong) usleep(100);  // FAULT one_volatile_read: race error
}

SCENARIO(plain_poll) {
  int *value = managed(1);
  set<<<1, 1>>>(value, 1);
  if (!wrong) cudaDeviceSynchronize();
  while (*value == 0) continue;  // FAULT plain_poll: race error
}

__global__ void publish(int *data, volatile int *flag, bool fences) {
  *data = 42;
  if (fences) __threadfence_system();
  *flag = 1;
}
SCENARIO(flag_without_fence) {
  int *both = managed(2);
  publish<<<1, 1>>>(both, both + 1, !wrong);
  while (__atomic_load_n(both + 1, __ATOMIC_ACQUIRE) == 0) continue;
  assert(both[0] == 42);  // FAULT flag_without_fence: race error
}

__global__ void consume(int *data, volatile int *flag) {
  while (*flag == 0) continue;
  __threadfence_system();
  data[1] = data[0];
}
SCENARIO(data_after_its_flag) {
  int *all = managed(3);
  consume<<<1, 1>>>(all, all + 2);
  if (!wrong) all[0] = 42;
  __atomic_store_n(all + 2, 1, __ATOMIC_RELEASE);
  if (wrong) all[0] = 42;  // FAULT data_after_its_flag: race error
}

const char *text_from_a_kernel(bool wrong) {
  int *word = managed(2);
  set<<<1, 1>>>(word, 0x0a6968);
  if (!wrong) cudaDeviceSynchronize();
  return reinterpret_cast<char *>(word);
}
SCENARIO(text_in_printf) {
  printf("%d %.1f %Lf %s", 1, 2.0, 3.0L, text_from_a_kernel(wrong));  // FAULT text_in_printf: race error
}
SCENARIO(text_in_a_stream) {
  std::cout << text_from_a_kernel(wrong);  // FAULT text_in_a_stream: race error
}
SCENARIO(text_in_a_string) {
  const std::string text = text_from_a_kernel(wrong);  // FAULT text_in_a_string: race error
}
void copy_into(int *values, bool wrong) {
  cudaMemcpy(wrong ? (void *)&values : values, zeros(4), 16, cudaMemcpyDeviceToHost);  // FAULT copy_onto_parameter: out-of-bounds error
}
SCENARIO(copy_onto_parameter) {
  int values[4];
  copy_into(values, wrong);
}

SCENARIO(callback_before_the_kernel) {
  static std::atomic<bool> is_done;
  int *value = managed(1);
  if (!wrong) set<<<1, 1>>>(value, 1);
  cudaLaunchHostFunc(0, [](void *) { is_done = true; }, nullptr);
  if (wrong) set<<<1, 1>>>(value, 1);
  while (!is_done) std::this_thread::yield();
  printf("%d\n", *value);  // FAULT callback_before_the_kernel: race error
}

__global__ void clash(int *value) { *value = threadIdx.x; }
__global__ void count_up(int *value) {
  for (unsigned i = 0; i != 1; i += 2) atomicAdd(value, 1);
}
SCENARIO(until_killed) {
  clash<<<1, 2>>>(zeros(1));
  cudaDeviceSynchronize();
  printf("%d\n", getpid());
  fflush(stdout);
  if (wrong) count_up<<<1, 1>>>(zeros(1));
  wrong ? (void)cudaDeviceSynchronize() : (void)sleep(600);
}
