// variants: mixed sorted
// inputs: 65536
// One item in 32 is dear. They are either spread over all warps, or gathered into a few.
#include "../harness.cuh"

__host__ __device__ unsigned churn(unsigned value, int rounds) {
  for (int i = 0; i < rounds; ++i) value = (value ^ value >> 7) * 2654435761u + 1;
  return value;
}

__global__ void work(const int* rounds, unsigned* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = churn(i, rounds[i]);
}

int main(int, char** argv) {
  const bool mixed = std::string(argv[1]) == "mixed";
  const int n = atoi(argv[2]);
  std::vector<int> rounds(n);
  for (int i = 0; i < n; ++i) rounds[i] = (mixed ? i : i / 32) % 32 == 0 ? 2000 : 10;
  int* counts = upload(rounds);
  unsigned* out = upload(std::vector<unsigned>(n));
  measure([&] { work<<<n / 256, 256>>>(counts, out); });
  const auto got = download(out, n);
  bool right = true;
  for (int i = 0; i < n; ++i) right &= got[i] == churn(i, rounds[i]);
  return verdict(right);
}
