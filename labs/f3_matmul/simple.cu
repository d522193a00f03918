// Lab f3, the simple way: right, and slow. Profile it with:
// ./cdplab profile matmul --file labs/f3_matmul/simple.cu

__global__ void one_element(const float* a, const float* b, float* c, int m, int k, int n) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m || column >= n) return;
  float dot = 0;
  for (int i = 0; i < k; ++i) dot += a[row * k + i] * b[i * n + column];
  c[row * n + column] = dot;
}

void matmul(const float* a, const float* b, float* c, int m, int k, int n) {
  one_element<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(a, b, c, m, k, n);
}
