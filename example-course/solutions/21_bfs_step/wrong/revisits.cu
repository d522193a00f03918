// Also moves nodes that the search reached earlier.
// expect: wrong-result
__global__ void bfs_step(const int* offsets, const int* edges, int nodes, int* level, int current) {
  const int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (node >= nodes || level[node] != current) return;
  for (int edge = offsets[node]; edge < offsets[node + 1]; ++edge) {
    level[edges[edge]] = current + 1;
  }
}
