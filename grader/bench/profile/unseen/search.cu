// variants: random sorted
// inputs: 2048 131072
// Binary searches in a table of a million keys.
#include "../harness.cuh"

__global__ void find(const int* table, int size, const int* keys, int* places) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int key = keys[i];
  int low = 0, high = size;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (table[middle] < key)
      low = middle + 1;
    else
      high = middle;
  }
  places[i] = low;
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const int size = 1000003;
  std::vector<int> evens(size);
  for (int i = 0; i < size; ++i) evens[i] = 2 * i;
  auto wanted = drawn<int>(n, 2 * size);
  if (variant == "sorted") std::sort(wanted.begin(), wanted.end());
  int *table = upload(evens), *keys = upload(wanted), *places = upload(std::vector<int>(n));
  measure([&] { find<<<n / 256, 256>>>(table, size, keys, places); });
  for (int& key : wanted) key = (key + 1) / 2;
  return verdict(download(places, n) == wanted);
}
