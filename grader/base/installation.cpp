#include "base/installation.hpp"

#include <cerrno>

#include "base/environment.hpp"
#include "base/layout.hpp"
#include "base/output.hpp"
#include "base/shell.hpp"

namespace cdplab {
namespace {

std::filesystem::path beside_program(const char* relative) {
  return (program_file().parent_path() / relative).lexically_normal();
}

}  // namespace

std::filesystem::path program_file() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::filesystem::path installed_folder() {
  const std::filesystem::path folder = beside_program(kDataFromProgram);
  return is_directory(folder) ? folder : std::filesystem::path();
}

std::filesystem::path shipped_folder() {
  const std::filesystem::path installed = installed_folder();
  return installed.empty() ? kSourceFolder : installed;
}

std::filesystem::path runtime_library() {
  return beside_program(installed_folder().empty() ? "../cudart" : kLibrariesFromProgram) /
         "libcdplab_cudart.so";
}

std::string command_name() {
  // A script that was found on PATH is given its whole path, which nobody typed.
  const std::filesystem::path called = program_invocation_name;
  const std::string name = called.filename();
  const bool is_on_path =
      called.is_absolute() && is_same_file(called, find_program(name).value_or(""));
  return shell_word(is_on_path ? name : called.string());
}

std::string doctor_advice() { return "`" + command_name() + " doctor` says what to do"; }

}  // namespace cdplab
