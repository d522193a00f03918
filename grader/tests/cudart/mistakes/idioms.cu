// Idioms from books and samples that are easy to accuse falsely. Each checks its own result.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>

#include <unistd.h>

#include <cassert>
#include <cuda/barrier>
#include <fstream>

#include "scenario.h"

namespace cg = cooperative_groups;

int first_of(const int *values) {
  int value;
  cudaMemcpy(&value, values, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

__device__ unsigned tickets;

// Only the writers fence, and the last block reads with plain loads.
__global__ void last_block_sums(int *parts) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) parts[blockIdx.x] = blockIdx.x + 1;
  __threadfence();
  if (threadIdx.x == 0) is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!is_last) return;
  int mine = threadIdx.x < gridDim.x ? parts[threadIdx.x] : 0;
  mine = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), mine, cg::plus<int>());
  __syncthreads();
  if (threadIdx.x == 0) parts[0] = mine, tickets = 0;
}
SCENARIO(last_block) {
  int *parts = zeros(8);
  last_block_sums<<<8, 32>>>(parts);
  assert(first_of(parts) == 36);
}

__global__ void volatile_warp(int *out) {
  __shared__ int partial[64];
  int t = threadIdx.x;
  partial[t] = t;
  __syncthreads();
  if (t < 32) {
    volatile int *v = partial;
    v[t] += v[t + 32], v[t] += v[t + 16], v[t] += v[t + 8];
    v[t] += v[t + 4], v[t] += v[t + 2], v[t] += v[t + 1];
  }
  if (t == 0) *out = partial[0];
}
SCENARIO(volatile_warp) {
  int *out = zeros(1);
  volatile_warp<<<1, 64>>>(out);
  assert(first_of(out) == 2016);
}

__global__ void filter(int *count, int *kept) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto half = cg::binary_partition(warp, threadIdx.x % 3 == 0);
  int size = cg::reduce(half, 1, cg::plus<int>());
  if (threadIdx.x % 3 != 0) return;
  auto active = cg::coalesced_threads();
  int base;
  if (active.thread_rank() == 0) base = atomicAdd(count, active.size());
  kept[active.shfl(base, 0) + active.thread_rank()] = size;
}
SCENARIO(aggregated_atomics) {
  int *count = zeros(1);
  filter<<<2, 64>>>(count, zeros(44));
  assert(first_of(count) == 44);
}

__global__ void staged_sum(const int *in, int *out) {
  __shared__ int tile[64];
  auto block = cg::this_thread_block();
  cg::memcpy_async(block, tile, in, sizeof tile);
  cg::wait(block);
  atomicAdd(out, tile[63 - threadIdx.x] + 1);
}
SCENARIO(memcpy_async) {
  int *out = zeros(1);
  staged_sum<<<1, 64>>>(zeros(64), out);
  assert(first_of(out) == 64);
}

__global__ void arrive_and_wait(int *out) {
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ int tile[64];
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  tile[threadIdx.x] = 1;
  barrier.arrive_and_wait();
  atomicAdd(out, tile[63 - threadIdx.x]);
}
SCENARIO(library_barrier) {
  int *out = zeros(1);
  arrive_and_wait<<<1, 64>>>(out);
  assert(first_of(out) == 64);
}

__global__ void relax(int *levels, int level, int *changed) {
  int v = threadIdx.x;
  if (v == 15 || atomicAdd(&levels[v], 0) != level) return;
  if (atomicCAS(&levels[v + 1], 0, level + 1) == 0) atomicExch(changed, 1);
}
SCENARIO(host_loop_until_quiet) {
  int *levels = zeros(16), *changed = zeros(1), level = 1;
  cudaMemcpy(levels, &level, sizeof level, cudaMemcpyHostToDevice);
  do {
    cudaMemset(changed, 0, sizeof(int));
    relax<<<1, 16>>>(levels, level++, changed);
  } while (first_of(changed));
  assert(first_of(levels + 15) == 16);
}

struct Padded {
  char tag;
  double weight;
};
__global__ void make_padded(Padded *out) { out[threadIdx.x] = {'a', 2.0}; }
__global__ void use_padded(Padded all, const Padded *in, int *out) {
  Padded copy = in[threadIdx.x];
  atomicAdd(out, int(copy.weight + all.weight));
}
SCENARIO(padding) {
  Padded *values, back[4];
  int *out = zeros(1);
  cudaMalloc(&values, sizeof back);
  make_padded<<<1, 4>>>(values);
  cudaMemcpy(back, values, sizeof back, cudaMemcpyDeviceToHost);
  use_padded<<<1, 4>>>(back[0], values, out);
  assert(first_of(out) == 16);
}

struct List {
  int *items;
  int count;
};
__global__ void total(List *list) { atomicAdd(&list->count, list->items[threadIdx.x]); }
SCENARIO(managed_structure) {
  List *list;
  cudaMallocManaged(&list, sizeof *list);
  cudaMallocManaged(&list->items, 4 * sizeof(int));
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 4; i++) list->items[i] = i;
    list->count = 0;
    total<<<1, 4>>>(list);
    cudaDeviceSynchronize();
    assert(list->count == 6);
  }
  cudaFree(list->items);
  cudaFree(list);
}

__global__ void signal_host(volatile int *flag) {
  *flag = 1;
  __threadfence_system();
}
SCENARIO(host_polls) {
  int *flag;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  *flag = 0;
  signal_host<<<1, 1>>>(flag);
  while (*(volatile int *)flag == 0) continue;
}

__global__ void wait_for_host(volatile int *flag) {
  while (*flag == 0) continue;
}
SCENARIO(host_answers_between_queries) {
  int *flag;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  *flag = 0;
  wait_for_host<<<1, 1>>>(flag);
  while (cudaStreamQuery(0) == cudaErrorNotReady) *flag = 1;
}
SCENARIO(host_answers_late) {
  int *flag;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  *flag = 0;
  wait_for_host<<<1, 1>>>(flag);
  for (int asked = 0; cudaStreamQuery(0) == cudaErrorNotReady; asked++) *flag = asked > 100;
}

__global__ void idle() {}
SCENARIO(many_launches) {
  for (int i = 0; i < 110000; i++) idle<<<1, 1>>>();
}

constexpr int kFileBytes = 1 << 16;
__managed__ char text[kFileBytes];
struct Buffers {
  char *both[2];
};
__global__ void fill_second(Buffers *buffers) { buffers->both[1][threadIdx.x] = 1; }
SCENARIO(file_io_beside_a_kernel) {
  Buffers *buffers;
  cudaMallocManaged(&buffers, sizeof *buffers);
  for (char *&buffer : buffers->both) cudaMallocHost(&buffer, kFileBytes);
  char *first = buffers->both[0];
  FILE *file = tmpfile();
  std::ifstream zeros("/dev/zero");
  for (int way = 0; way < 3; way++) {
    fill_second<<<1, 32>>>(buffers);
    if (way == 0) assert(fwrite(first, 1, kFileBytes, file) == kFileBytes);
    if (way == 1) assert(pread(fileno(file), text, 100, 0) == 100);
    if (way == 2) assert(zeros.read(text, kFileBytes).gcount() == kFileBytes);
    cudaDeviceSynchronize();
  }
}
