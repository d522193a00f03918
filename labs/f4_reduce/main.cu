// Runs and times your reduce.cu on a real GPU, without the grader. It takes the size as an
// argument.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <reduce.cu>

int main(int argc, char** argv) {
  require_gpu();
  print_gpu_name();

  const int n = argc > 1 ? std::atoi(argv[1]) : 131072;
  std::vector<int> values(n);
  int wanted = 0;
  for (int i = 0; i < n; ++i) wanted += values[i] = i % 7 - 2;
  const DeviceArray<int> in(values), total({-1});
  const double ms = median_ms([] {}, [&] { reduce(in.get(), total.get(), n); });

  const bool is_right = total.to_host()[0] == wanted;
  std::printf("%.1f microseconds; the result is %s\n", 1000 * ms, is_right ? "right" : "wrong");
  return is_right ? 0 : 1;
}
