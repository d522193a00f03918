// Runs and times your vector_add.cu on a real GPU, without the grader. It takes the size as an
// argument. The time includes your function's allocations and copies.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <vector_add.cu>

int main(int argc, char** argv) {
  require_gpu();
  print_gpu_name();

  const int n = argc > 1 ? std::atoi(argv[1]) : 131072;
  std::vector<float> a(n), b(n), c(n, -1);
  for (int i = 0; i < n; ++i) {
    a[i] = i % 100003;
    b[i] = 0.5f * (i % 1009);
  }
  const double ms = median_ms([] {}, [&] { vector_add(a.data(), b.data(), c.data(), n); });

  bool is_right = true;
  for (int i = 0; i < n; ++i) is_right &= c[i] == a[i] + b[i];
  std::printf("%.1f microseconds; the result is %s\n", 1000 * ms, is_right ? "right" : "wrong");
  return is_right ? 0 : 1;
}
