/// @file
/// Prints the file of the card that it runs on, for `cdplab profile --card`. See record.sh.

#include "arithmetic.cuh"
#include "launches.cuh"
#include "memory.cuh"

int main() {
  Bench bench;
  check(cudaGetDeviceProperties(&bench.card, 0));
  check(cudaMalloc(&bench.memory, kMemoryBytes));
  check(cudaMemset(bench.memory, 0, kMemoryBytes));
  const cudaDeviceProp& card = bench.card;
  bench.full_grid = card.multiProcessorCount * (card.maxThreadsPerMultiProcessor / 256);

  printf("{\n  \"format\": 1,\n  \"name\": \"%s\"", card.name);
  print("multiprocessors", card.multiProcessorCount);
  print("resident_warps", card.maxThreadsPerMultiProcessor / card.warpSize);
  print("resident_blocks", card.maxBlocksPerMultiProcessor);
  print("resident_shared_bytes", card.sharedMemPerMultiprocessor);
  bench.cycles_per_us =
      print("cycles_per_us", 1 / slope([](int n) { spin<<<1, 1>>>(n); }, 100'000, 2'100'000));
  measure_arithmetic(bench);
  measure_latencies(bench);
  measure_bandwidths(bench);
  measure_launches();
  puts("\n}");
}
