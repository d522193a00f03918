// Lab f6: give each element the sum of all up to it.
// The lesson is README.md in this folder. Check your work with: ./cdplab check scan

constexpr int kThreads = 256;

/// Each block scans its own part of in into out, and stores that part's sum in
/// totals[blockIdx.x].
__global__ void scan_blocks(const int* in, int* out, int* totals, int n) {
  // TODO 1: Scan in shared memory, with a gap that doubles in each round.
  //         (about 11 lines)
}

/// Adds to each block's part of out the sum of all the parts before it.
__global__ void add_offsets(int* out, const int* totals, int n) {
  // TODO 2: The totals have been scanned by now. (about 2 lines)
}

/// Sets out[i] to in[0] + ... + in[i]. Both are in the GPU's memory.
/// Keep this name and signature.
void scan(const int* in, int* out, int n) {
  // TODO 3: Allocate the totals, take the three steps of the lesson, and free
  //         them. (about 8 lines)
}
