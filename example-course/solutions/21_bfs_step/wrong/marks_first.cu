// One finder of a node may write its mark after another has written the level.
// expect: race
__global__ void bfs_step(const int* offsets, const int* edges, int nodes, int* level, int current) {
  const int node = blockIdx.x * blockDim.x + threadIdx.x;
  if (node >= nodes || level[node] != current) return;
  for (int edge = offsets[node]; edge < offsets[node + 1]; ++edge) {
    if (level[edges[edge]] != -1) continue;
    level[edges[edge]] = -2;
    level[edges[edge]] = current + 1;
  }
}
