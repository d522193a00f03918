// Lab f5: count how often each byte value occurs.
// The lesson is README.md in this folder. Check your work with: ./cdplab check histogram

constexpr int kBins = 256;

/// Each block counts its share of in, and adds its counts to bins.
__global__ void count_bytes(const unsigned char* in, int* bins, int n) {
  // TODO 1: Give the block bins of its own in shared memory, and clear them.
  //         (about 3 lines)

  // TODO 2: Count into them. Each thread takes many bytes. (about 4 lines)

  // TODO 3: Add the block's counts to bins. (about 2 lines)
}

/// Sets bins[v] to the number of bytes in in[0..n) that are v. Both are in the
/// GPU's memory, and the 256 bins start unset. Keep this name and signature.
void histogram(const unsigned char* in, int* bins, int n) {
  // TODO 4: Prepare bins, and launch. How many blocks? TODO 1 and TODO 3 are
  //         simplest if a block has one thread for each bin. (2 lines)
}
