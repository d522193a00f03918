// variants: walk jump
// inputs: 4096 65536
// How far each node of a linked list is from its end: by one thread, or by pointer jumping.
#include "../harness.cuh"

__global__ void walk(const int* next, int* rank, int head, int n) {
  for (int node = head; n-- > 0; node = next[node]) rank[node] = n;
}

__global__ void jump(const int* next, const int* rank, int* new_next, int* new_rank) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  new_rank[i] = rank[i] + rank[next[i]];
  new_next[i] = next[next[i]];
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  std::vector<int> order(n), links(n), ones(n, 1), wanted(n);
  for (int i = 0; i < n; ++i) {
    const int other = draw(i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  for (int i = 0; i < n; ++i) {
    links[order[i]] = order[std::min(i + 1, n - 1)];
    wanted[order[i]] = n - 1 - i;
  }
  ones[order.back()] = 0;
  int *next[] = {upload(links), upload(links)}, *rank[] = {upload(ones), upload(ones)};
  measure([&] {
    if (variant == "walk") return walk<<<1, 1>>>(next[0], rank[0], order[0], n);
    for (int turn = 0; 1 << turn < n; ++turn)
      jump<<<n / 256, 256>>>(next[turn % 2], rank[turn % 2], next[1 - turn % 2],
                             rank[1 - turn % 2]);
  });
  return verdict(download(rank[0], n) == wanted);
}
