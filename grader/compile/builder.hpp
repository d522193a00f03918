/// @file
/// Gets nvcc's verdict on a source as cheaply as it can: from the cache, from NVRTC, or from nvcc.
#pragma once

#include <deque>
#include <string>
#include <utility>

#include "compile/nvcc.hpp"
#include "compile/nvrtc.hpp"

namespace cdplab::compile {

class Builder {
 public:
  /// @throws CannotJudge if a sandbox is asked for and there is none.
  explicit Builder(const Options& options);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;

  /// @param[out] module The PTX, parsed, unless the build is refused or optimised.
  [[nodiscard]] Build build(const Unit& unit, ptx::Module& module);

 private:
  using KeyedBuild = std::pair<std::string, Build>;

  [[nodiscard]] Build build_afresh(const Unit& unit, ptx::Module& module);
  [[nodiscard]] Build parse_or_refuse(const Build& build, ptx::Module& module);
  [[nodiscard]] std::string cache_key(const Unit& unit) const;

  Options options_;
  Toolkit toolkit_;
  Sandbox sandbox_;
  Nvrtc nvrtc_;
  Nvcc nvcc_;
  /// A host entry's build is asked for again, for its optimised code, even with no cache.
  std::deque<KeyedBuild> recent_;
};

}  // namespace cdplab::compile
