// Runs and times your histogram.cu on a real GPU, without the grader. It takes the size as an
// argument.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <histogram.cu>

int main(int argc, char** argv) {
  require_gpu();
  print_gpu_name();

  const int n = argc > 1 ? std::atoi(argv[1]) : 131072;
  std::vector<unsigned char> values(n);
  std::vector<int> wanted(256);
  for (int i = 0; i < n; ++i) ++wanted[values[i] = i * 2654435761u >> 24];
  const DeviceArray<unsigned char> in(values);
  const DeviceArray<int> bins(std::vector<int>(256, -1));
  const double ms = median_ms([] {}, [&] { histogram(in.get(), bins.get(), n); });

  const bool is_right = bins.to_host() == wanted;
  std::printf("%.1f microseconds; the result is %s\n", 1000 * ms, is_right ? "right" : "wrong");
  return is_right ? 0 : 1;
}
