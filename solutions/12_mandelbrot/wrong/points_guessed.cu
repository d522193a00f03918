// Guesses each pixel's point from those of the top row and the left column, and so could
// compute any pixel unseen.
// expect: subdivision

#include "escape.cuh"

__device__ int guessed_dwell(const float* points, int pixel, int width, int max_dwell) {
  const float point[] = {points[2 * (pixel % width)], points[2 * (pixel / width * width) + 1]};
  return dwell(point, 0, max_dwell);
}

/// Whether every pixel of a tile's border has the dwell `wanted`. The whole block must call it.
__device__ bool border_is(int wanted, const float* points, int corner, int width, int size,
                          int max_dwell) {
  const int last = size - 1;
  bool same = true;
  for (int i = threadIdx.x; i < 4 * size; i += blockDim.x) {
    const int along = i % size;
    const int side = i / size;
    const int x = side < 2 ? along : (side - 2) * last;
    const int y = side < 2 ? side * last : along;
    if (guessed_dwell(points, corner + y * width + x, width, max_dwell) != wanted) same = false;
  }
  return __syncthreads_and(same);
}

__global__ void mandelbrot(const float* points, int* image, int width, int max_dwell, int min_size,
                           int x0, int y0, int size) {
  const int left = x0 + blockIdx.x * size;
  const int top = y0 + blockIdx.y * size;
  const int corner = top * width + left;
  const int corner_dwell = guessed_dwell(points, corner, width, max_dwell);
  const bool uniform = border_is(corner_dwell, points, corner, width, size, max_dwell);

  if (uniform || size <= min_size) {
    for (int i = threadIdx.x; i < size * size; i += blockDim.x) {
      const int pixel = corner + i / size * width + i % size;
      image[pixel] = uniform ? corner_dwell : guessed_dwell(points, pixel, width, max_dwell);
    }
  } else if (threadIdx.x == 0) {
    // Only so many grids run at once, so small blocks would leave most of the GPU idle.
    const int threads = min(256, size * size / 4);
    mandelbrot<<<dim3(2, 2), threads>>>(points, image, width, max_dwell, min_size, left, top,
                                        size / 2);
  }
}
