// variants: bytes ints columns
// inputs: 512
// Eight generations of the Game of Life on a torus.
#include "../harness.cuh"

template <class Cell>
__host__ __device__ Cell next_state(const Cell* cells, int n, int x, int y) {
  int around = -cells[y * n + x];
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      around += cells[((y + dy) & (n - 1)) * n + ((x + dx) & (n - 1))];
  return around == 3 || (around == 2 && cells[y * n + x]);
}

template <class Cell>
__global__ void generation(const Cell* cells, Cell* next, int n, bool down_columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = down_columns ? i / n : i % n, y = down_columns ? i % n : i / n;
  next[y * n + x] = next_state(cells, n, x, y);
}

template <class Cell>
int play(int n, bool down_columns) {
  auto wanted = drawn<Cell>(n * n, 2);
  Cell* boards[] = {upload(wanted), upload(wanted)};
  measure([&] {
    for (int turn = 0; turn < 8; ++turn)
      generation<<<n * n / 256, 256>>>(boards[turn % 2], boards[1 - turn % 2], n, down_columns);
  });
  for (int turn = 0; turn < 8; ++turn) {
    const auto before = wanted;
    for (int i = 0; i < n * n; ++i) wanted[i] = next_state(before.data(), n, i % n, i / n);
  }
  return verdict(download(boards[0], n * n) == wanted);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  return variant == "bytes" ? play<unsigned char>(n, false) : play<int>(n, variant == "columns");
}
