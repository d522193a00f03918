// What `cdplab profile` compares your answer with: no tiles, and every pixel is computed.

#include "escape.cuh"

__global__ void mandelbrot(const float* points, int* image, int width, int max_dwell, int min_size,
                           int x0, int y0, int size) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int pixel = first; pixel < width * width; pixel += gridDim.x * blockDim.x) {
    image[pixel] = dwell(points, pixel, max_dwell);
  }
}
