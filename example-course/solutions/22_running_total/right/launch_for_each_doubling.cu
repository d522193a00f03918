// No shared memory: each launch doubles how far back the sums reach.
__global__ void add_left(const int* from, int* to, int n, int reach) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i] + (i >= reach ? from[i - reach] : 0);
}

void running_total(const int* in, int* out, int n) {
  int* spare = nullptr;
  cudaMalloc(&spare, n * sizeof(int));
  cudaMemcpy(out, in, n * sizeof(int), cudaMemcpyDeviceToDevice);
  for (int reach = 1; reach < n; reach *= 4) {
    add_left<<<(n + 255) / 256, 256>>>(out, spare, n, reach);
    add_left<<<(n + 255) / 256, 256>>>(spare, out, n, 2 * reach);
  }
  cudaFree(spare);
}
