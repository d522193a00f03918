// A loop, as on the host.

__global__ void serial(const int* in, int* out, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) out[i] = sum += in[i];
}

void scan(const int* in, int* out, int n) { serial<<<1, 1>>>(in, out, n); }
