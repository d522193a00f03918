// Masks where it should take a remainder.
// expect: wrong-result

__global__ void fill_jobs(const int* keys, int first_job, int tiles, int* out) {
  const int job = first_job + blockIdx.x / tiles;
  const int k = (blockIdx.x & (tiles - 1)) * blockDim.x + threadIdx.x;
  out[job * tiles * blockDim.x + k] = keys[job] + k;
}

__global__ void run_jobs(int* keys, int jobs, int tiles, int width, int* out, int* errors) {
  const int first_job = blockIdx.x * blockDim.x;
  const int job = first_job + threadIdx.x;
  if (job < jobs) keys[job] *= 1000;

  __syncthreads();
  if (threadIdx.x != 0) return;

  const int block_jobs = min(jobs - first_job, static_cast<int>(blockDim.x));
  fill_jobs<<<block_jobs * tiles, width>>>(keys, first_job, tiles, out);
  errors[blockIdx.x] = cudaGetLastError();
}
