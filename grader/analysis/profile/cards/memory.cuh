/// @file
/// Latencies from chasing pointers, and throughputs from filling the card with accesses.
#pragma once

#include "timer.cuh"

constexpr int kLineBytes = 128;

template <bool kSkipsL1>
__global__ void chase(const size_t* first, int steps, int passes, size_t* out) {
  size_t at = 0;
  for (int pass = 0; pass < passes; ++pass) {
    at = (size_t)first + (at & 1);  // The bit is 0, but makes the pass wait for the last.
#pragma unroll 16
    for (int i = 0; i < steps; ++i) at = kSkipsL1 ? __ldcg((size_t*)at) : __ldca((size_t*)at);
  }
  *out = at;
}

__global__ void chase_shared(int steps, unsigned* out) {
  __shared__ unsigned self;
  unsigned at = self = __cvta_generic_to_shared(&self);
#pragma unroll 16
  for (int i = 0; i < steps; ++i) asm volatile("ld.shared.u32 %0, [%0];" : "+r"(at)::"memory");
  *out = at;
}

/// Each lane stores to a line of its own, within 8 MiB.
__global__ void scatter(int* data, int stores) {
  const unsigned first = (blockIdx.x * blockDim.x + threadIdx.x) * 33;
  for (int i = 0; i < stores; ++i) data[(first + i * 32 * 1021) % (2 << 20)] = i;
}

/// Its 1,024 blocks of 256 threads read one MiB at a time.
__global__ void read_all(const int* data, int mebibytes, int* out) {
  int sum = 0;
#pragma unroll 8
  for (int i = 0; i < mebibytes; ++i) sum += data[(i * 1024 + blockIdx.x) * 256 + threadIdx.x];
  if (sum == 12345) *out = sum;
}

/// @param zero Hides from the compiler that the address is the same for all.
template <class Value>
__global__ void contend(Value* total, int count, int zero) {
  for (int i = 0; i < count; ++i) atomicAdd(total + threadIdx.x * zero, Value(i));
}

inline void measure_latencies(const Bench& bench) {
  constexpr int kSteps = 512;
  constexpr int kWords = kLineBytes / sizeof(size_t);
  size_t* lines = (size_t*)bench.memory;
  size_t* out = lines + (kSteps + 1) * kWords;
  std::vector<size_t> links(kSteps * kWords);
  for (int i = 0; i < kSteps; ++i) links[i * kWords] = (size_t)(lines + (i + 1) * kWords);
  const auto upload = [&] {
    check(cudaMemcpy(lines, links.data(), links.size() * sizeof(size_t), cudaMemcpyHostToDevice));
  };
  const double cycles = bench.cycles_per_us;
  print("shared_latency",
        slope([&](int n) { chase_shared<<<1, 1>>>(n, (unsigned*)out); }, 1024, 8192) * cycles);
  const auto in_l1 = [&](int n) { chase<false><<<1, 1>>>(lines, 64, n, out); };
  print("l1_latency", slope(in_l1, 1, 65, upload) / 64 * cycles);
  const auto in_l2 = [&](int n) { chase<true><<<1, 1>>>(lines, kSteps, n, out); };
  const double near = print("l2_latency", slope(in_l2, 1, 3, upload) / kSteps * cycles);
  // What the host has just copied lies in one half of the cache: for every other line, the far one.
  const auto first_pass = [&](int n) { chase<true><<<1, 1>>>(lines, n, 1, out); };
  print("far_l2_latency", 2 * slope(first_pass, 16, kSteps, upload) * cycles - near);
}

inline void measure_bandwidths(const Bench& bench) {
  int* data = (int*)bench.memory;
  // A store of one sector is two packets: the address and the data.
  const auto stores = [&](int n) { scatter<<<bench.full_grid, 256>>>(data, n); };
  print("l2_packet_ns", slope(stores, 8, 40) * 1000 / (bench.full_grid * 256 * 2));

  const auto reading = [&](size_t bytes) {
    return [=] { read_all<<<1024, 256>>>(data, bytes >> 20, data); };
  };
  const std::vector<char> zeros(std::max(1, bench.card.l2CacheSize >> 22) << 20);
  const auto upload = [&] {
    check(cudaMemcpy(data, zeros.data(), zeros.size(), cudaMemcpyHostToDevice));
  };
  const double further = time_of(reading(zeros.size()), upload) - time_of(reading(zeros.size()));
  print("far_line_ns", further * 1000 / (zeros.size() / kLineBytes / 2));

  const double from_dram = slope([&](int n) { reading(size_t(n) << 20)(); }, 256, 512) / (1 << 20);
  // The largest array that is read clearly faster than DRAM could deliver it.
  constexpr size_t kStep = 1 << 20;
  const double empty = time_of(reading(0));
  size_t held = bench.card.l2CacheSize;
  while (held > kStep && time_of(reading(held)) - empty > 0.7 * from_dram * held) held -= kStep;
  print("l2_bytes", held);
  print("dram_bytes_per_ns", 1 / (from_dram * 1000));

  constexpr int kThreads = 256 * 256;
  const auto integers = [&](int n) { contend<<<256, 256>>>(data, n, 0); };
  const auto floats = [&](int n) { contend<<<256, 256>>>((float*)data, n, 0); };
  print("atomic_ns", slope(integers, 1, 5) * 1000 / kThreads);
  print("float_atomic_ns", slope(floats, 1, 5) * 1000 / kThreads);
}
