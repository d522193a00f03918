// A kernel with many registers is launched with the block size that the runtime suggests for it.
#include <cstdio>
constexpr int K = 48;
__global__ void mix(double *out, int rounds) {
    double r[K];
#pragma unroll
    for (int k = 0; k < K; k++) r[k] = k + threadIdx.x;
    for (int n = 0; n < rounds; n++) {
#pragma unroll
        for (int k = 0; k < K; k++) r[k] += r[(k + 1) % K];
    }
    double sum = 0;
#pragma unroll
    for (int k = 0; k < K; k++) sum += r[k];
    out[threadIdx.x] = sum;
}
int main() {
    int blocks = 0, threads = 0;
    double *out;
    cudaMalloc(&out, 1024 * sizeof(double));
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, mix);
    mix<<<1, threads>>>(out, 1);
    bool right = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
    puts(right && threads > 0 && threads < 1024 ? "ok" : "wrong");
}
