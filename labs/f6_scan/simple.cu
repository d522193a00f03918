// Lab f6, the simple way: right, and slow. Profile it with:
// ./cdplab profile scan --file labs/f6_scan/simple.cu

constexpr int kPieces = 256;

/// Each thread has one long piece. The first launch only adds it up; the second also writes.
__global__ void walk(const int* in, int* out, int* totals, int n, bool writes) {
  const int length = (n + kPieces - 1) / kPieces;
  const int first = threadIdx.x * length;
  int sum = 0;
  for (int piece = 0; writes && piece < threadIdx.x; ++piece) sum += totals[piece];
  for (int i = first; i < min(first + length, n); ++i) {
    sum += in[i];
    if (writes) out[i] = sum;
  }
  if (!writes) totals[threadIdx.x] = sum;
}

void scan(const int* in, int* out, int n) {
  int* piece_totals;
  cudaMalloc(&piece_totals, kPieces * sizeof(int));
  walk<<<1, kPieces>>>(in, out, piece_totals, n, false);
  walk<<<1, kPieces>>>(in, out, piece_totals, n, true);
  cudaFree(piece_totals);
}
