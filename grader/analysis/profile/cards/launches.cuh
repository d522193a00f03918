/// @file
/// What launches cost: in a chain, in one stream, and side by side. All stay within the default
/// pool of 2,048 pending launches.
#pragma once

#include "timer.cuh"

__global__ void nothing() {}

__global__ void launch_each(int count, bool fire_and_forget) {
  for (int i = 0; i < count; ++i) {
    nothing<<<1, 32, 0, fire_and_forget ? cudaStreamFireAndForget : 0>>>();
  }
}

__global__ void nest(int depth) {
  if (depth > 0) nest<<<1, 1>>>(depth - 1);
}

__global__ void make_streams(int count) {
  for (int i = 0; i < count; ++i) {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaStreamDestroy(stream);
  }
}

__global__ void use_events(int count) {
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  for (int i = 0; i < count; ++i) {
    nothing<<<1, 32, 0, first>>>();
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    nothing<<<1, 32, 0, second>>>();
  }
}

__device__ int running = 0;
__device__ int most_running = 0;

__global__ void linger() {
  atomicMax(&most_running, atomicAdd(&running, 1) + 1);
  for (const long long start = clock64(); clock64() - start < 1'000'000;) {
  }
  atomicSub(&running, 1);
}

__global__ void launch_lingering() { linger<<<1, 1, 0, cudaStreamFireAndForget>>>(); }

__global__ void use_heap(int count) {
  for (int i = 0; i < count; ++i) {
    volatile int* block = (int*)malloc(256);
    if (block != nullptr) *block = i;
    free((void*)block);
  }
}

__global__ void print_nothing(int count) {
  for (int i = 0; i < count; ++i) printf("%s", "");
}

inline void measure_launches() {
  print("block_ns", slope([](int n) { nothing<<<n, 128>>>(); }, 8192, 65536) * 1000);
  const double first = print("first_kernel_us", time_of([] { nothing<<<1, 32>>>(); }));
  const auto from_host = [](int n) {
    for (int i = 0; i < n; ++i) nothing<<<1, 32>>>();
  };
  print("next_kernel_us", slope(from_host, 10, 110));

  const auto from_thread = [](int n) { launch_each<<<1, 1>>>(n, true); };
  const double call = print("launch_call_us", slope(from_thread, 4, 64));
  const auto from_block = [](int n) { launch_each<<<1, n>>>(1, true); };
  print("launch_in_block_us", slope(from_block, 128, 1024));
  const double level = slope([](int n) { nest<<<1, 1>>>(n); }, 4, 64);
  print("child_start_us", level - call);
  print("tree_end_us", time_of([] { nest<<<1, 1>>>(1); }) - first - level);

  const auto in_one_stream = [](int n) { launch_each<<<1, n>>>(1, false); };
  print("stream_gap_us", slope(in_one_stream, 2, 32));
  print("long_stream_gap_us", slope(in_one_stream, 128, 1024));
  const auto unordered = [](int n) { launch_each<<<n, 1>>>(1, true); };
  const auto stream_each = [](int n) { launch_each<<<n, 1>>>(1, false); };
  print("dispatch_us", slope(unordered, 1, 32));
  print("long_dispatch_us", slope(unordered, 128, 1024));
  print("long_stream_dispatch_us", slope(stream_each, 128, 1024));

  launch_lingering<<<512, 1>>>();
  int most = 0;
  check(cudaMemcpyFromSymbol(&most, most_running, sizeof most));
  print("concurrent_grids", most);

  print("stream_call_us", slope([](int n) { make_streams<<<1, 1>>>(n); }, 4, 64) / 2);
  print("event_call_us", slope([](int n) { use_events<<<1, 1>>>(n); }, 2, 18) / 2 - call);
  print("heap_call_us", slope([](int n) { use_heap<<<1, 1>>>(n); }, 2, 18) / 2);
  print("heap_serial_us", slope([](int n) { use_heap<<<n, 128>>>(1); }, 2, 16) / 128 / 2);
  print("print_call_us", slope([](int n) { print_nothing<<<1, 1>>>(n); }, 2, 18));
}
