#pragma once

/// A quadratic Bezier curve, to be drawn with `count` vertices.
struct Curve {
  float2 control[3];
  int count;
};

/// Vertex `k` of a curve, from 0 to count - 1.
__device__ inline float2 vertex_of(const Curve& curve, int k) {
  const float t = static_cast<float>(k) / (curve.count - 1);
  const float a = (1 - t) * (1 - t), b = 2 * t * (1 - t), c = t * t;
  const float2* p = curve.control;
  return {a * p[0].x + b * p[1].x + c * p[2].x, a * p[0].y + b * p[1].y + c * p[2].y};
}
