/// @file
/// A built program with host code, as plain data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.hpp"

namespace cdplab::compile {

/// A source, or a header that belongs to neither the system nor the toolkit.
struct UserFile {
  std::string name;           ///< What findings call it.
  std::string path;           ///< Absolute.
  std::string compiled_path;  ///< What debug information calls it, lexically normal.
  std::string text;
};

/// Host instructions that come from one line of a UserFile, at their addresses before loading.
struct CodeRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::size_t file = 0;
  int line = 0;
};

/// A variable of the user's host code.
struct HostVariable {
  std::string name;
  CodeRange scope;  ///< With the line that declares it. A static one has no instructions here.
  std::int64_t offset = 0;  ///< From the top of its frame or, if static, from the program's start.
  std::uint64_t size = 0;

  [[nodiscard]] bool is_static() const { return scope.end == 0; }
};

struct HostProgram {
  /// An executable or, for a lab, a shared library that defines `cdplab_entry`.
  std::string binary;
  std::vector<std::string> ptx;  ///< One module for each `.cu` file of a whole program.
  std::string optimized_ptx;     ///< A lab's one module again, for the same binary.
  std::vector<UserFile> files;
  std::vector<CodeRange> code;  ///< By address.
  std::vector<HostVariable> variables;
  std::vector<std::string> library_folders;  ///< Where its shared libraries may be.
  int runtime_version = 0;          ///< `CUDART_VERSION` in the headers that it was built with.
  int architecture = 0;             ///< 75 for `compute_75`.
  bool per_thread_streams = false;  ///< Stream 0 means `cudaStreamPerThread`.
  std::vector<Finding> findings;    ///< The compilers'. After an error there is no binary.

  /// Null for a file that is not the user's.
  [[nodiscard]] const UserFile* file_compiled_as(const std::filesystem::path& path) const;
  /// The text of the file that findings call @p name.
  [[nodiscard]] const std::string* text_of(const std::string& name) const;
  /// Line 0 for an instruction that is not the user's.
  [[nodiscard]] SourceLocation line_at(std::uint64_t address) const;
};

/// For the cache.
[[nodiscard]] std::string encode_program(const HostProgram& program);
[[nodiscard]] HostProgram decode_program(std::string_view bytes);

}  // namespace cdplab::compile
