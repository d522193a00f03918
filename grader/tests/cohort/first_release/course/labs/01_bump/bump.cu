__global__ void bump(int* data) {}  // TODO
