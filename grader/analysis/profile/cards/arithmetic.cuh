/// @file
/// The latency and throughput of each unit, from chains of instructions that need each other.
#pragma once

#include "timer.cuh"

#define STEP(Name, Type, statement)                                     \
  struct Name {                                                         \
    using Value = Type;                                                 \
    static __device__ void step(Type& x, Type a, Type b) { statement; } \
  }

__device__ __noinline__ int called(int x) { return x * 3 + 1; }

STEP(Float, float, asm volatile("fma.rn.f32 %0, %0, %1, %2;" : "+f"(x) : "f"(a), "f"(b)));
STEP(Logic, int, asm volatile("shf.l.wrap.b32 %0, %0, %1, %2;" : "+r"(x) : "r"(b), "r"(a)));
STEP(Multiply, int, asm volatile("mad.lo.s32 %0, %0, %0, %1;" : "+r"(x) : "r"(b)));
STEP(Double, double, asm volatile("fma.rn.f64 %0, %0, %1, %2;" : "+d"(x) : "d"(a), "d"(b)));
STEP(Special, float, asm volatile("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x)));
STEP(DivideFloat, float, x = b / x);
STEP(DivideDouble, double, x = b / x);
// One divisor that changes and one that does not, whose reciprocal is worked out only once.
STEP(TwoIntegerDivisions, int, x = b / x / a);
STEP(Shuffle, int, x = __shfl_xor_sync(~0u, x, 1));
STEP(Barrier, int, __syncthreads());
STEP(Call, int, x = called(x));

template <class Kind, int kUnrolled, class Value = typename Kind::Value>
__global__ void chain(Value* out, int trips, Value a, Value b) {
  Value x = a + threadIdx.x;
#pragma unroll 1
  for (int trip = 0; trip < trips; ++trip) {
#pragma unroll
    for (int i = 0; i < kUnrolled; ++i) Kind::step(x, a, b);
  }
  *out = x;
}

/// Each trip must wait for its own result to know whether to go round again.
__global__ void undecided_loop(int* out, int end, int one) {
  int x = threadIdx.x;
#pragma unroll 1
  while (x < end) x = x * one + 1;
  *out = x;
}

__global__ void fences(int* out, int count) {
  for (int i = 0; i < count; ++i) {
    *out = i;
    __threadfence();
  }
}

template <class Kind, int kUnrolled = 64>
double cycles_for_step(const Bench& bench, int blocks, int threads) {
  using Value = typename Kind::Value;
  const auto work = [&](int trips) {
    chain<Kind, kUnrolled><<<blocks, threads>>>((Value*)bench.memory, trips, Value(1), Value(1e6));
  };
  return slope(work, 16, 80) * bench.cycles_per_us / kUnrolled;
}

/// @return The latency.
template <class Kind>
double measure_unit(const Bench& bench, const char* name, int operations = 1) {
  const int warps = bench.full_grid / bench.card.multiProcessorCount * 8;
  print(name, cycles_for_step<Kind>(bench, bench.full_grid, 256) / warps / operations, "_cycles");
  return print(name, cycles_for_step<Kind>(bench, 1, 32) / operations, "_latency");
}

inline void measure_arithmetic(const Bench& bench) {
  const double add = measure_unit<Float>(bench, "float");
  measure_unit<Logic>(bench, "logic");
  const double multiply = measure_unit<Multiply>(bench, "multiply");
  measure_unit<Double>(bench, "double");
  measure_unit<Special>(bench, "special");
  measure_unit<DivideFloat>(bench, "divide_float");
  measure_unit<DivideDouble>(bench, "divide_double");
  measure_unit<TwoIntegerDivisions>(bench, "divide_integer", 2);
  measure_unit<Shuffle>(bench, "shuffle");
  measure_unit<Barrier>(bench, "barrier");

  // A loop of 16 steps has one branch where that of 64 has a quarter of one.
  const double branch =
      print("branch_latency", (cycles_for_step<Float, 16>(bench, 1, 32) - add) * 16 / 0.75);
  int* out = (int*)bench.memory;
  const double trip = slope([&](int n) { undecided_loop<<<1, 1>>>(out, n, 1); }, 1000, 9000);
  print("condition_latency", trip * bench.cycles_per_us - branch - multiply);
  print("call_latency", cycles_for_step<Call>(bench, 1, 32) - branch - multiply);
  print("fence_latency",
        slope([&](int n) { fences<<<1, 1>>>(out, n); }, 100, 500) * bench.cycles_per_us);
}
