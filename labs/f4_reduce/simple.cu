// Lab f4, the simple way: right, and slow. Profile it with:
// ./cdplab profile reduce --file labs/f4_reduce/simple.cu

__global__ void add_each(const int* in, int* total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, in[i]);
}

void reduce(const int* in, int* total, int n) {
  cudaMemset(total, 0, sizeof(int));
  add_each<<<(n + 255) / 256, 256>>>(in, total, n);
}
