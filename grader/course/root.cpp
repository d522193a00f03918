#include "base/environment.hpp"
#include "base/installation.hpp"
#include "course/course.hpp"

namespace cdplab::course {

std::filesystem::path default_root() {
  const std::filesystem::path chosen = environment_variable("CDPLAB_ROOT");
  return chosen.empty() ? shipped_folder() : chosen;
}

}  // namespace cdplab::course
