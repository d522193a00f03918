// __syncthreads() stands where a new launch is needed: it does not wait for other blocks.
// expect: race
__global__ void scan(const int* in, int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i];
  for (int reach = 1; reach < n; reach *= 2) {
    __syncthreads();
    const int left = i < n && i >= reach ? out[i - reach] : 0;
    __syncthreads();
    if (i < n) out[i] += left;
  }
}

void running_total(const int* in, int* out, int n) { scan<<<(n + 255) / 256, 256>>>(in, out, n); }
