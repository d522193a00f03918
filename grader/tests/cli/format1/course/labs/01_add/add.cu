__global__ void add(const int* in, int* out, int n) {
  // TODO
}
