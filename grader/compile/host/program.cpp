#include "compile/host/program.hpp"

#include <algorithm>

#include "model/finding_json.hpp"

// CBOR, unlike JSON text, keeps binaries, and file names and sources that are not UTF-8.

namespace cdplab::compile {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UserFile, name, path, compiled_path, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodeRange, begin, end, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostVariable, name, scope, offset, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostProgram, binary, ptx, optimized_ptx, files, code, variables,
                                   library_folders, runtime_version, architecture,
                                   per_thread_streams, findings)

const UserFile* HostProgram::file_compiled_as(const std::filesystem::path& path) const {
  const auto file =
      std::ranges::find(files, path.lexically_normal().string(), &UserFile::compiled_path);
  return file == files.end() ? nullptr : &*file;
}

const std::string* HostProgram::text_of(const std::string& name) const {
  const auto file = std::ranges::find(files, name, &UserFile::name);
  return file == files.end() ? nullptr : &file->text;
}

SourceLocation HostProgram::line_at(std::uint64_t address) const {
  const auto range = std::ranges::upper_bound(code, address, {}, &CodeRange::end);
  if (range == code.end() || range->begin > address) return {};
  return {.file = files[range->file].name, .line = range->line};
}

std::string encode_program(const HostProgram& program) {
  std::string bytes;
  nlohmann::json::to_cbor(nlohmann::json(program), bytes);
  return bytes;
}

HostProgram decode_program(std::string_view bytes) {
  return nlohmann::json::from_cbor(bytes).get<HostProgram>();
}

}  // namespace cdplab::compile
