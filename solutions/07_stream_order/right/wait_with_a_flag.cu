// Passes a flag that only stream capture knows, which device code ignores.

#include "stages.cuh"

constexpr int kThreads = 64;

__global__ void pipeline(const int* signal, int n, int* smooth, int* slope, int* peak, int* score,
                         int* checksum) {
  const int blocks = (n + kThreads - 1) / kThreads;
  checksum_stage<<<blocks, kThreads, 0, cudaStreamFireAndForget>>>(signal, n, checksum);

  cudaStream_t trunk, branch;
  cudaStreamCreateWithFlags(&trunk, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&branch, cudaStreamNonBlocking);
  cudaEvent_t smoothed, peaked;
  cudaEventCreateWithFlags(&smoothed, cudaEventDisableTiming);
  cudaEventCreateWithFlags(&peaked, cudaEventDisableTiming);

  smooth_stage<<<blocks, kThreads, 0, trunk>>>(signal, n, smooth);
  cudaEventRecord(smoothed, trunk);
  slope_stage<<<blocks, kThreads, 0, trunk>>>(smooth, n, slope);

  cudaStreamWaitEvent(branch, smoothed, 0);
  peak_stage<<<blocks, kThreads, 0, branch>>>(smooth, n, peak);
  cudaEventRecord(peaked, branch);

  cudaStreamWaitEvent(trunk, peaked, cudaEventWaitExternal);
  score_stage<<<blocks, kThreads, 0, trunk>>>(slope, peak, n, score);

  cudaEventDestroy(smoothed);
  cudaEventDestroy(peaked);
  cudaStreamDestroy(trunk);
  cudaStreamDestroy(branch);
}
