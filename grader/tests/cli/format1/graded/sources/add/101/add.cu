__global__ void child(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x] + 1; }
__global__ void add(const int* in, int* out, int n) {
  if (n > 0) child<<<1, n>>>(in, out);
}
