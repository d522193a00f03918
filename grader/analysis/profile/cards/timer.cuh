/// @file
/// Times GPU work, and prints one constant of a card's file.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

using Work = std::function<void()>;

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "measure: %s\n", cudaGetErrorString(status));
  exit(1);
}

__global__ void spin(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

/// The median time in microseconds. The card spins while the host queues the work, so that the
/// host's own time is left out.
inline double time_of(
    const Work& work, const Work& prepare = [] {}) {
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  std::vector<float> times(15);
  for (float& time : times) {
    prepare();
    spin<<<1, 1>>>(2'000'000);
    cudaEventRecord(start);
    work();
    cudaEventRecord(stop);
    check(cudaEventSynchronize(stop));
    check(cudaGetLastError());
    cudaEventElapsedTime(&time, start, stop);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2] * 1000.0;
}

/// Microseconds for each further unit of work, between two amounts of it. Fixed costs drop out.
inline double slope(
    const std::function<void(int)>& work, int few, int many, const Work& prepare = [] {}) {
  return (time_of([&] { work(many); }, prepare) - time_of([&] { work(few); }, prepare)) /
         (many - few);
}

/// A file holds only positive costs, and a difference of two times may come out below zero.
inline double print(const char* name, double value, const char* suffix = "") {
  printf(",\n  \"%s%s\": %.4g", name, suffix, std::max(value, 1e-4));
  return value;
}

struct Bench {
  cudaDeviceProp card;
  double cycles_per_us = 0;
  int full_grid = 0;  ///< Blocks of 256 threads that fill the card.
  char* memory = nullptr;
};

constexpr size_t kMemoryBytes = size_t{512} << 20;
