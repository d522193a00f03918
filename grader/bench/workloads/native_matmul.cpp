// The loop of `matmul.cu by-columns`, for one core. Its argument is the matrices' side.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int /*count*/, char** arguments) {
  const std::size_t n = std::strtoul(arguments[1], nullptr, 10);
  const std::vector<float> a(n * n, 2);
  const std::vector<float> b(n * n, 3);
  std::vector<float> c(n * n);
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = 0; column < n; ++column) {
      float sum = 0;
      for (std::size_t k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
      c[row * n + column] = sum;
    }
  }
  std::printf("%g\n", c[n * n / 2]);
}
