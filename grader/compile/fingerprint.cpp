#include "compile/fingerprint.hpp"

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/installation.hpp"
#include "compile/toolkit.hpp"

namespace cdplab::compile {

const std::string& build_fingerprint() {
  static const std::string kFingerprint = [] {
    const std::filesystem::path runtime = runtime_library();
    return sha256_of_parts({sha256(read_file("/proc/self/exe")),
                            exists(runtime) ? sha256(read_file(runtime)) : "",
                            find_toolkit().fingerprint()});
  }();
  return kFingerprint;
}

}  // namespace cdplab::compile
