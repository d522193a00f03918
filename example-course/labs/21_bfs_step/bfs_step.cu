/// Gives the unreached neighbours of the frontier the level current + 1.
__global__ void bfs_step(const int* offsets, const int* edges, int nodes, int* level, int current) {
  // TODO: Push from this thread's node, if it is on the frontier. (about 5 lines)
}
