// Runs and times your transpose.cu on a real GPU, without the grader. It takes the size as an
// argument.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <transpose.cu>

int main(int argc, char** argv) {
  require_gpu();
  print_gpu_name();

  const int side = argc > 1 ? std::atoi(argv[1]) : 256;
  std::vector<float> values(size_t(side) * side);
  for (size_t i = 0; i < values.size(); ++i) values[i] = i % 100003;
  const DeviceArray<float> in(values), out(values);
  const double ms = median_ms([] {}, [&] { transpose(in.get(), out.get(), side, side); });

  const std::vector<float> got = out.to_host();
  bool is_right = true;
  for (size_t i = 0; i < got.size(); ++i) is_right &= got[i] == values[i % side * side + i / side];
  std::printf("%.1f microseconds; the result is %s\n", 1000 * ms, is_right ? "right" : "wrong");
  return is_right ? 0 : 1;
}
