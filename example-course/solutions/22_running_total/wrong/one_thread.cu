// A shortcut: the loop of a serial program, in one thread.
// expect: reads-per-thread
__global__ void scan(const int* in, int* out, int n) {
  for (int i = 0, sum = 0; i < n; ++i) out[i] = sum += in[i];
}

void running_total(const int* in, int* out, int n) { scan<<<1, 1>>>(in, out, n); }
