// Runs and times your scan.cu on a real GPU, without the grader. It takes the size as an argument.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <scan.cu>

int main(int argc, char** argv) {
  require_gpu();
  print_gpu_name();

  const int n = argc > 1 ? std::atoi(argv[1]) : 131072;
  std::vector<int> values(n), wanted(n);
  int sum = 0;
  for (int i = 0; i < n; ++i) wanted[i] = sum += values[i] = i % 7 - 2;
  const DeviceArray<int> in(values), out(values);
  const double ms = median_ms([] {}, [&] { scan(in.get(), out.get(), n); });

  const bool is_right = out.to_host() == wanted;
  std::printf("%.1f microseconds; the result is %s\n", 1000 * ms, is_right ? "right" : "wrong");
  return is_right ? 0 : 1;
}
