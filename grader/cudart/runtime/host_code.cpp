#include "cudart/runtime/host_code.hpp"

#include <execinfo.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <span>

namespace cdplab::cudart {

SourceLocation HostCode::current_line() const {
  std::array<void*, 64> frames{};
  const auto depth = std::size_t(backtrace(frames.data(), int(frames.size())));
  for (const void* frame : std::span(frames).first(depth)) {
    // A frame holds the address after its call. The loader's first entry is the program.
    const auto address = reinterpret_cast<std::uint64_t>(frame) - 1 - _r_debug.r_map->l_addr;
    const auto range = std::ranges::upper_bound(manifest_->code, address, {}, &CodeRange::end);
    if (range != manifest_->code.end() && range->begin <= address) {
      return {.file = manifest_->files[range->file].name, .line = range->line};
    }
  }
  return {};
}

std::optional<std::string> HostCode::name_of(const std::string& compiled_path) const {
  const UserFile* file = manifest_->file_compiled_as(compiled_path);
  if (file == nullptr) return std::nullopt;
  return file->name;
}

std::string_view HostCode::text_of(const std::string& name) const {
  const auto file = std::ranges::find(manifest_->files, name, &UserFile::name);
  return file == manifest_->files.end() ? std::string_view() : file->text;
}

bool HostCode::mentions(std::string_view word) const {
  return std::ranges::any_of(manifest_->files, [&](const UserFile& file) {
    return file.text.find(word) != std::string::npos;
  });
}

}  // namespace cdplab::cudart
