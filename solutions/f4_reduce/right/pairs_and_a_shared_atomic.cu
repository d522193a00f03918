// Each thread loads two neighbours, and a block collects in one shared counter.

__global__ void add_pairs(const int* in, int* total, int n) {
  __shared__ int sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  const int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) atomicAdd(&sum, in[i] + (i + 1 < n ? in[i + 1] : 0));
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

void reduce(const int* in, int* total, int n) {
  const int zero = 0;
  cudaMemcpy(total, &zero, sizeof zero, cudaMemcpyHostToDevice);
  add_pairs<<<n / 512 + 1, 256>>>(in, total, n);
}
