/// @file
/// Turns one answer into PTX, and its host code, if the lab has any, into a library.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "compile/host/program.hpp"
#include "model/finding.hpp"
#include "ptx/module.hpp"

namespace cdplab::compile {

/// A header that a lab supplies, which the source may include by name.
struct Header {
  std::string name;
  std::string text;
};

/// Something besides the entry that the source must declare just so.
struct Demand {
  std::string condition;    ///< A constant expression that holds if it does.
  std::string declaration;  ///< What to tell the student.
};

struct Request {
  std::string source;                        ///< The file's bytes, as saved.
  std::string display_name;                  ///< What findings call the file.
  std::string kernel;                        ///< The entry kernel's name in the source.
  std::vector<std::string> parameter_types;  ///< Its signature: `const int*`, `int`.
  std::vector<Header> headers;
  bool optimized = false;  ///< For a GPU. The simulator takes unoptimised code.
  std::vector<Demand> demands;

  bool has_host_entry = false;  ///< Request::kernel names a host function.
};

/// The name of the source in `ptx::Module::files`, with or without a folder before it.
inline constexpr const char* kSourceName = "submission.cu";

/// The student's code is wrong if there is an error finding, and then there is no PTX.
struct Compiled {
  std::string ptx;
  ptx::Module module;  ///< The PTX, parsed. Empty for an optimised build.
  std::string entry;   ///< The entry kernel's name in the PTX.
  std::vector<Finding> findings;
  std::shared_ptr<const HostProgram> host;  ///< For a host entry, which has no Compiled::entry.
  bool is_own_work = false;                 ///< As in Options.
};

enum class Isolation {
  kNone,       ///< For a student's own work.
  kSandboxed,  ///< The compilers can read only the source and the tool chain.
};

struct Options {
  Isolation isolation = Isolation::kNone;
  std::filesystem::path cache;  ///< Empty for no cache.
  /// What the sandbox must hide: solutions, submissions, results. See choose_sandbox().
  std::vector<std::filesystem::path> secrets;
  /// The sources are the user's own, so their host code may run where it cannot be confined.
  bool is_own_work = false;
};

class Builder;

/// For use by one thread at a time. Keep it for many sources: the first takes longest.
class Compiler {
 public:
  explicit Compiler(Options options);
  Compiler(Compiler&& other) noexcept;
  Compiler& operator=(Compiler&& other) noexcept;
  ~Compiler();

  /// @throws CannotJudge if a tool is missing or fails for a reason that is not the source's.
  [[nodiscard]] Compiled compile(const Request& request);

 private:
  Options options_;
  std::unique_ptr<Builder> builder_;  ///< Made for the first source.
};

}  // namespace cdplab::compile
