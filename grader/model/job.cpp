#include "model/job.hpp"

namespace cdplab {

Dim3 Dim3::coordinates(std::uint64_t index) const {
  if (index < x) return {std::uint32_t(index), 0, 0};
  return {std::uint32_t(index % x), std::uint32_t(index / x % y), std::uint32_t(index / x / y)};
}

}  // namespace cdplab
