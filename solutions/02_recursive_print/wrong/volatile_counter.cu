// A volatile counter is read and then written, so two blocks can take one id.
// expect: race

#include <cstdio>

__device__ volatile int next_uid = 0;

__global__ void recursive_print(int max_depth, int depth, int thread, int parent_uid) {
  __shared__ int uid;
  if (threadIdx.x == 0) {
    uid = next_uid;
    next_uid = uid + 1;
    if (depth == 0) {
      printf("BLOCK %d launched by the host\n", uid);
    } else {
      const char* bars[] = {"", "|  ", "|  |  ", "|  |  |  "};
      printf("%sBLOCK %d launched by thread %d of block %d\n", bars[depth], uid, thread,
             parent_uid);
    }
  }
  __syncthreads();

  if (depth + 1 < max_depth) {
    recursive_print<<<gridDim, blockDim>>>(max_depth, depth + 1, threadIdx.x, uid);
  }
}
