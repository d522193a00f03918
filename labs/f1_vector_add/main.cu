// Runs your vector_add.cu on a real GPU, without the grader.

#include <cstdio>
#include <vector>

#include "host.cuh"

// Found through -I, so that a build can pick another answer.
#include <vector_add.cu>

int main() {
  require_gpu();

  const int n = 1000;
  std::vector<float> a(n), b(n), c(n, -1);
  for (int i = 0; i < n; ++i) {
    a[i] = i;
    b[i] = 0.5f * i;
  }

  vector_add(a.data(), b.data(), c.data(), n);
  wait_for_gpu();

  int wrong = 0;
  for (int i = 0; i < n; ++i) {
    if (i < 4) std::printf("c[%d]: %g + %g = %g\n", i, a[i], b[i], c[i]);
    if (c[i] != a[i] + b[i]) ++wrong;
  }
  std::printf("%d of %d elements are wrong\n", wrong, n);
  return wrong == 0 ? 0 : 1;
}
