// Runs and times your matmul.cu on a real GPU, without the grader. It takes the size as an
// argument.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <matmul.cu>

int main(int argc, char** argv) {
  require_gpu();
  print_gpu_name();

  const int side = argc > 1 ? std::atoi(argv[1]) : 128;
  std::vector<float> values(size_t(side) * side);
  for (size_t i = 0; i < values.size(); ++i) values[i] = int(i % 7) - 3;
  const DeviceArray<float> a(values), c(values);
  const double ms = median_ms([] {}, [&] { matmul(a.get(), a.get(), c.get(), side, side, side); });

  // The last row is enough to see a mistake, and takes the host far less time than all of them.
  const std::vector<float> got = c.to_host();
  const size_t last = size_t(side - 1) * side;
  bool is_right = true;
  for (int j = 0; j < side; ++j) {
    float wanted = 0;
    for (int i = 0; i < side; ++i) wanted += values[last + i] * values[size_t(i) * side + j];
    is_right &= got[last + j] == wanted;
  }
  std::printf("%.1f microseconds; the result is %s\n", 1000 * ms, is_right ? "right" : "wrong");
  return is_right ? 0 : 1;
}
