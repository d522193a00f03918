// Counts the even numbers in an array by halves. The right half starts one element late.
#include <cstdio>

__global__ void count_even(const int* data, int n, int* count) {
  if (n <= 2) {
    const int i = threadIdx.x;
    if (i < n && data[i] % 2 == 0) atomicAdd(count, 1);
    return;
  }
  if (threadIdx.x > 0) return;
  const int half = n / 2;
  count_even<<<1, 2>>>(data, half, count);
  count_even<<<1, 2>>>(data + half + 1, n - half - 1, count);
}

int main() {
  int n = 8;
  if (scanf("%d", &n) == 1) printf("read %d\n", n);
  int *values, *total;
  cudaMallocManaged(&values, n * sizeof(int));
  cudaMallocManaged(&total, sizeof(int));
  cudaMemset(total, 0, sizeof(int));
  for (int i = 0; i < n; ++i) values[i] = 10 + i;
  count_even<<<1, 2>>>(values, n, total);
  int found = 0;
  cudaMemcpy(&found, total, sizeof found, cudaMemcpyDeviceToHost);
  printf("%d are even\n", found);
  cudaFree(values);
  cudaFree(total);
  cudaDeviceReset();
}
