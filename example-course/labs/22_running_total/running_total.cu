/// Sets out[i] to in[0] + ... + in[i]. Both arrays are in the GPU's memory.
void running_total(const int* in, int* out, int n) {
  // TODO: Write kernels above this function, and launch them here. (about 30 lines)
}
