/// @file
/// A small program for the debugger's tests, compiled once.
#pragma once

#include <cstring>
#include <memory>
#include <string>

#include "compile/compiler.hpp"
#include "debug/statics.hpp"
#include "debug/target.hpp"
#include "execute/simulate.hpp"

namespace cdplab::debug::subject {

/// Tests name its lines by number.
inline constexpr const char* kSource =
    R"(struct Pair { int low; float high[2]; unsigned flag : 3; };
enum Side { kLeft, kRight = 4 };
__device__ int total = 7;
__device__ __forceinline__ int square(int v) {
  return v * v;
}
__device__ int twice(int x, const Pair& pair) {
  int sum = x + x;
  return sum + pair.low;
}
__global__ void child(int* element, int add) {
  *element += add;
  printf("child %d\n", add);
}
__global__ void last(int* data) { data[7] = data[0]; }
__global__ void top(int* data, int n) {
  __shared__ int tile[4];
  const int i = threadIdx.x;
  int maybe;
  if (i == 1) maybe = 30;
  Pair pair;
  pair.low = 0;
  pair.flag = 5;
  Side side = kRight;
  int sum = 0;
  for (int k = 0; k < 3; ++k) {
    int late = k + 9;
    pair.low = late - k - 9;
    sum += square(k);
  }
  tile[i] = twice(i, pair);
  __syncthreads();
  data[i] = tile[i] + sum;
  n = n - 1;
  child<<<1, 1>>>(data + i, i + 1);
  if (i == 0) last<<<1, 1, 0, cudaStreamTailLaunch>>>(data);
  if (n == 0) data[i] = side + maybe + total;
}
)";

struct Built {
  compile::Compiler compiler{compile::Options()};
  compile::Request request{kSource, "top.cu", "top", {"int*", "int"}};
  compile::Compiled compiled = compiler.compile(request);
  std::shared_ptr<const ptx::DebugSource> statics =
      describe_statics(compiled.module, request, compiler);
  sim::Program program{{&compiled.module, 1}, [](const std::string& path) {
                         return path.ends_with(compile::kSourceName)
                                    ? std::optional<std::string>("top.cu")
                                    : std::nullopt;
                       }};
};

inline const Built& built() {
  static const Built kBuilt;
  return kBuilt;
}

/// `top<<<1, 4>>>(data, n)` on eight zeros. With an `n` of 1 it has a race.
inline Run run(int n, const std::string& schedule, execute::Witness* witness) {
  Bytes count(sizeof n);
  std::memcpy(count.data(), &n, sizeof n);
  const Job job{.kernel = built().compiled.entry,
                .block = {4},
                .arguments = {ArrayArgument{0}, count},
                .arrays = {{.name = "data", .bytes = Bytes(8 * sizeof(int))}}};
  return execute::simulate(built().program, job, sim::schedule_named(schedule),
                           {.witness = witness});
}

inline Target target(int n = 4, const std::string& schedule = "children-last") {
  return {.title = "top",
          .files = {{"top.cu", "/course/top.cu", kSource}},
          .run = [=](execute::Witness& witness,
                     int /*output*/) { return run(n, schedule, &witness).findings; },
          .statics = built().statics};
}

}  // namespace cdplab::debug::subject
