// What nvcc declares by itself, for an editor that has no CUDA toolkit. Only .clangd uses it.
#pragma once

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Where a toolkit is installed, these headers of its own would declare everything twice.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

#define VECTOR_TYPES(name, Type)            \
  struct name##2 {                          \
    Type x, y;                              \
  };                                        \
  struct name##3 {                          \
    Type x, y, z;                           \
  };                                        \
  struct name##4 {                          \
    Type x, y, z, w;                        \
  };                                        \
  name##2 make_##name##2(Type, Type);       \
  name##3 make_##name##3(Type, Type, Type); \
  name##4 make_##name##4(Type, Type, Type, Type);
VECTOR_TYPES(uchar, unsigned char)
VECTOR_TYPES(int, int)
VECTOR_TYPES(uint, unsigned)
VECTOR_TYPES(float, float)
VECTOR_TYPES(double, double)
#undef VECTOR_TYPES

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

// Synchronisation, warps and atomics.
void __syncthreads();
int __syncthreads_and(int condition);
int __syncthreads_or(int condition);
int __syncthreads_count(int condition);
void __syncwarp(unsigned mask = ~0U);
void __threadfence();
void __threadfence_block();
void __threadfence_system();
void __trap();
void __nanosleep(unsigned nanoseconds);
unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int condition);
int __all_sync(unsigned mask, int condition);
int __any_sync(unsigned mask, int condition);
template <class T>
unsigned __match_any_sync(unsigned mask, T value);
template <class T>
T __reduce_add_sync(unsigned mask, T value);
template <class T>
T __shfl_sync(unsigned mask, T value, int lane, int width = 32);
template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32);
template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32);
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = 32);
template <class T, class U>
T atomicAdd(T* address, U value);
template <class T, class U>
T atomicSub(T* address, U value);
template <class T, class U>
T atomicExch(T* address, U value);
template <class T, class U>
T atomicMin(T* address, U value);
template <class T, class U>
T atomicMax(T* address, U value);
template <class T, class U>
T atomicAnd(T* address, U value);
template <class T, class U>
T atomicOr(T* address, U value);
template <class T, class U>
T atomicXor(T* address, U value);
template <class T, class U, class V>
T atomicCAS(T* address, U expected, V value);
unsigned atomicInc(unsigned* address, unsigned limit);
unsigned atomicDec(unsigned* address, unsigned limit);

// Arithmetic beyond the C library's.
template <class T, class U>
decltype(T() + U()) min(T a, U b);
template <class T, class U>
decltype(T() + U()) max(T a, U b);
template <class T>
T __ldg(const T* address);
int __popc(unsigned bits);
int __ffs(int bits);
int __clz(int bits);
int __float_as_int(float value);
float __int_as_float(int bits);
float rsqrtf(float value);
float __fadd_rn(float a, float b);
float __fsub_rn(float a, float b);
float __fmul_rn(float a, float b);
float __fmaf_rn(float a, float b, float c);

// The runtime.
enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInvalidConfiguration,
  cudaErrorLaunchPendingCountExceeded,
};
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};
using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
extern const cudaStream_t cudaStreamPerThread, cudaStreamTailLaunch, cudaStreamFireAndForget,
    cudaStreamGraphTailLaunch, cudaStreamGraphFireAndForget;
constexpr unsigned cudaStreamDefault = 0, cudaStreamNonBlocking = 1;
constexpr unsigned cudaEventDefault = 0, cudaEventDisableTiming = 2;

cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char* cudaGetErrorName(cudaError_t error);
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaDeviceSynchronize();
template <class T>
cudaError_t cudaMalloc(T** pointer, size_t bytes);
template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes);
template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = 1);
cudaError_t cudaFree(void* pointer);
cudaError_t cudaFreeHost(void* pointer);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = nullptr);
template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice);
cudaError_t cudaMemset(void* to, int byte, size_t bytes);
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream = nullptr);
cudaError_t cudaStreamCreate(cudaStream_t* stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaEventCreate(cudaEvent_t* event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaGraphExec_t cudaGetCurrentGraphExec();
cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream);

// Clang turns <<<...>>> into a call of one of these.
extern "C" int cudaConfigureCall(dim3 blocks, dim3 threads, size_t shared_bytes = 0,
                                 cudaStream_t stream = nullptr);
extern "C" unsigned __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t shared_bytes = 0,
                                                cudaStream_t stream = nullptr);
