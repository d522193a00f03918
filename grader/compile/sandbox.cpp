#include "compile/sandbox.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/worker.hpp"
#include "compile/landlock.hpp"
#include "compile/limits.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> kSandboxNames = {"none", "landlock", "bubblewrap",
                                                           "user"};

/// On a cluster, the compiler needs libraries from other modules' prefixes.
std::vector<fs::path> module_libraries() {
  std::vector<fs::path> folders;
  std::istringstream list(environment_variable("LD_LIBRARY_PATH"));
  for (std::string entry; std::getline(list, entry, ':');) {
    const fs::path folder = (fs::path(entry) / "").parent_path();
    if (folder.is_absolute() && (folder.filename() == "lib" || folder.filename() == "lib64")) {
      folders.push_back(folder);
    }
  }
  return folders;
}

/// Not whole prefixes: `share` or a home folder in one may hold solutions.
std::vector<fs::path> tool_chain_folders(const Toolkit& toolkit) {
  // Debian's and Ubuntu's nvcc finds its parts through the third.
  std::vector<fs::path> folders = {"/etc/ld.so.cache", "/etc/alternatives", "/etc/nvcc.profile",
                                   "/usr/local/include"};
  std::ranges::copy(module_libraries(), std::back_inserter(folders));
  std::vector<fs::path> prefixes = {"/", "/usr", toolkit.root};
  std::error_code ignored;
  for (const fs::path& tool :
       {toolkit.host_compiler, fs::canonical(toolkit.host_compiler, ignored)}) {
    prefixes.push_back(tool.parent_path().parent_path());
  }
  for (const fs::path& prefix : prefixes) {
    for (const char* name : {"bin", "lib", "lib64", "libexec", "include", "nvvm", "targets",
                             "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"}) {
      const fs::path folder = prefix / name;
      if (prefix.empty() || !fs::exists(folder, ignored)) continue;
      if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
    }
  }
  return folders;
}

/// Each process takes an id of its own, so that it cannot reach another's source through /proc.
void become_stranger(const fs::path& writable) {
  constexpr uid_t kFirstUnusedId = 2'000'000'000;
  constexpr uid_t kNobody = 65534;  // A container may have no ids above it.
  if (geteuid() != 0) throw CannotJudge("only root can become another user");
  uid_t id = kFirstUnusedId + getpid();
  if (setgid(id) != 0) id = kNobody;
  if ((!writable.empty() && chown(writable.c_str(), id, id) != 0) || setgroups(0, nullptr) != 0 ||
      setgid(id) != 0 || setuid(id) != 0) {
    throw CannotJudge("cannot become another user: " + std::generic_category().message(errno));
  }
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

std::vector<std::string> bubblewrap_words(const std::vector<fs::path>& readable,
                                          const fs::path& folder) {
  const std::optional<fs::path> program = find_program("bwrap");
  if (!program) throw CannotJudge("bwrap is not installed");
  // Started by root, it would leave the compilers root's capabilities.
  std::vector<std::string> words = {*program, "--unshare-all", "--die-with-parent", "--cap-drop",
                                    "ALL"};
  for (const fs::path& path : readable) words.insert(words.end(), {"--ro-bind-try", path, path});
  words.insert(words.end(), {"--dev-bind", "/dev/null", "/dev/null", "--bind", folder, folder,
                             "--chdir", folder, "--"});
  return words;
}

void require_outside(const std::vector<fs::path>& folders, const fs::path& secret) {
  for (const fs::path& folder : folders) {
    const fs::path inside =
        fs::weakly_canonical(secret).lexically_relative(fs::weakly_canonical(folder));
    if (!inside.empty() && *inside.begin() != "..") {
      throw CannotJudge(fmt::format("{} lies in {}, which the compilers must read; move it",
                                    secret.string(), folder.string()));
    }
  }
}

/// The right to enter a folder is enough to include a file in it whose name can be guessed.
void require_private(const fs::path& secret) {
  const fs::path path = fs::absolute(secret);
  const int right = fs::is_directory(path) ? X_OK : R_OK;
  Worker stranger([&](Channel& channel) {
    become_stranger({});
    channel.send(access(path.c_str(), right) == 0 ? "public" : "private");
  });
  if (stranger.receive(kToolTimeout) != "private") {
    throw CannotJudge(fmt::format("every user can read {}; `chmod go-rwx` it", secret.string()));
  }
}

/// @throws CannotJudge with the reason if it does not work here.
void try_method(SandboxMethod method, const Toolkit& toolkit,
                const std::vector<fs::path>& secrets) {
  const TemporaryFolder folder;
  const Finished trial = run_program(Sandbox(method, toolkit)
                                         .confine({.argv = {"/bin/sh", "-c", ": > \"$PWD/trial\""},
                                                   .folder = folder.path(),
                                                   .timeout = kToolTimeout}));
  if (!trial.exit.succeeded()) throw CannotJudge(std::string(between(trial.err, "", "\n")));
  for (const fs::path& secret : secrets) require_out_of_reach(secret, method, toolkit);
}

}  // namespace

void require_out_of_reach(const fs::path& secret, SandboxMethod method, const Toolkit& toolkit) {
  if (method == SandboxMethod::kUser) return require_private(secret);
  require_outside(tool_chain_folders(toolkit), secret);
}

std::string_view sandbox_name(SandboxMethod method) { return kSandboxNames.at(int(method)); }

SandboxChoice choose_sandbox(const Toolkit& toolkit, const std::vector<fs::path>& secrets) {
  const std::string only = environment_variable("CDPLAB_SANDBOX");
  if (!only.empty() && std::ranges::count(kSandboxNames, only) == 0) {
    throw InputError(fmt::format(
        "CDPLAB_SANDBOX is '{}', but must be landlock, bubblewrap, user or none", only));
  }
  if (only == "none") return {.problems = {"CDPLAB_SANDBOX is set to none"}};
  SandboxChoice choice;
  for (const SandboxMethod method :
       {SandboxMethod::kLandlock, SandboxMethod::kBubblewrap, SandboxMethod::kUser}) {
    if (!only.empty() && only != sandbox_name(method)) continue;
    try {
      try_method(method, toolkit, secrets);
      choice.method = method;
      break;
    } catch (const CannotJudge& problem) {
      choice.problems.push_back(fmt::format("{}: {}", sandbox_name(method), problem.what()));
    }
  }
  return choice;
}

Sandbox::Sandbox(SandboxMethod method, const Toolkit& toolkit) : method_(method) {
  if (method != SandboxMethod::kNone) readable_ = tool_chain_folders(toolkit);
}

Command Sandbox::confine(Command command) const {
  if (can_be_entered()) {
    command.prepare = [sandbox = *this, folder = command.folder] { sandbox.enter(folder); };
  } else {
    const std::vector<std::string> words = bubblewrap_words(readable_, command.folder);
    command.argv.insert(command.argv.begin(), words.begin(), words.end());
  }
  return command;
}

void Sandbox::enter(const fs::path& writable) const {
  switch (method_) {
    case SandboxMethod::kNone: return;
    case SandboxMethod::kUser: return become_stranger(writable);
    case SandboxMethod::kLandlock: return enter_landlock(readable_, writable);
    case SandboxMethod::kBubblewrap: throw CannotJudge("bubblewrap can only start a program");
  }
}

}  // namespace cdplab::compile
