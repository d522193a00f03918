// A shortcut: the first thread walks the whole frontier.
// expect: reads-per-thread
__global__ void bfs_step(const int* offsets, const int* edges, int nodes, int* level, int current) {
  if (blockIdx.x != 0 || threadIdx.x != 0) return;
  for (int node = 0; node < nodes; ++node) {
    if (level[node] != current) continue;
    for (int edge = offsets[node]; edge < offsets[node + 1]; ++edge) {
      if (level[edges[edge]] == -1) level[edges[edge]] = current + 1;
    }
  }
}
