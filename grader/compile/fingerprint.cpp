#include "compile/fingerprint.hpp"

#include <link.h>

#include <span>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/installation.hpp"
#include "compile/toolkit.hpp"

namespace cdplab::compile {
namespace {

/// They hold the linker's hash of this program, which saves reading all of it at every start.
std::string own_notes() {
  std::string notes;
  const auto read_first = [](dl_phdr_info* program, std::size_t /*size*/, void* text) {
    for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
      if (segment.p_type != PT_NOTE) continue;
      static_cast<std::string*>(text)->append(
          reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr), segment.p_memsz);
    }
    return 1;
  };
  dl_iterate_phdr(read_first, &notes);
  return notes;
}

}  // namespace

const std::string& build_fingerprint() {
  static const std::string kFingerprint = [] {
    const std::filesystem::path runtime = runtime_library();
    return sha256_of_parts({own_notes(), exists(runtime) ? sha256(read_file(runtime)) : "",
                            find_toolkit().fingerprint()});
  }();
  return kFingerprint;
}

}  // namespace cdplab::compile
