#include "compile/landlock.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "base/descriptor.hpp"
#include "base/errors.hpp"

namespace cdplab::compile {
namespace {

// From linux/landlock.h. The headers of conda's compilers and of RHEL 8 predate it.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr unsigned kAskVersion = 1;
constexpr int kPathBeneathRule = 1;

constexpr std::uint64_t kExecute = 1 << 0;
constexpr std::uint64_t kWriteFile = 1 << 1;
constexpr std::uint64_t kReadFile = 1 << 2;
constexpr std::uint64_t kReadFolder = 1 << 3;
constexpr std::uint64_t kFirstRights = (1 << 13) - 1;  // Those, and making and removing things.
constexpr std::uint64_t kMoveBetweenFolders = 1 << 13;
constexpr std::uint64_t kTruncate = 1 << 14;
constexpr std::uint64_t kControlDevice = 1 << 15;
constexpr std::uint64_t kBindAndConnectTcp = 0b11;
constexpr std::uint64_t kAbstractSocketsAndSignals = 0b11;

constexpr std::uint64_t kFileRights =
    kExecute | kWriteFile | kReadFile | kTruncate | kControlDevice;
constexpr std::uint64_t kReadRights = kExecute | kReadFile | kReadFolder;

/// What is denied unless a rule allows it. A kernel accepts fields that it lacks if they are 0.
struct Ruleset {
  std::uint64_t files = kFirstRights;
  std::uint64_t network = 0;
  std::uint64_t other_processes = 0;
};

struct [[gnu::packed]] PathBeneath {
  std::uint64_t rights;
  std::int32_t descriptor;
};

/// A kernel allows whatever the ruleset does not name, and refuses a name that it does not know.
Ruleset strictest_ruleset(int version) {
  Ruleset ruleset;
  if (version >= 2) ruleset.files |= kMoveBetweenFolders;
  if (version >= 3) ruleset.files |= kTruncate;
  if (version >= 4) ruleset.network = kBindAndConnectTcp;
  if (version >= 5) ruleset.files |= kControlDevice;
  if (version >= 6) ruleset.other_processes = kAbstractSocketsAndSignals;
  return ruleset;
}

long checked_call(long result) {
  if (result < 0) {
    throw CannotJudge("the kernel refuses Landlock: " + std::generic_category().message(errno));
  }
  return result;
}

void allow_path(const Descriptor& ruleset, const char* path, std::uint64_t rights) {
  const Descriptor opened(open(path, O_PATH | O_CLOEXEC));
  struct stat file {};
  if (fstat(opened.number(), &file) != 0) return;
  const PathBeneath rule{S_ISDIR(file.st_mode) ? rights : rights & kFileRights, opened.number()};
  checked_call(syscall(kAddRule, ruleset.number(), kPathBeneathRule, &rule, 0));
}

}  // namespace

int landlock_version() {
  return std::max(0, int(syscall(kCreateRuleset, nullptr, std::size_t{0}, kAskVersion)));
}

void enter_landlock(std::span<const std::filesystem::path> readable,
                    const std::filesystem::path& writable) {
  const Ruleset denied = strictest_ruleset(landlock_version());
  const Descriptor ruleset(int(checked_call(syscall(kCreateRuleset, &denied, sizeof denied, 0))));
  for (const auto& path : readable) allow_path(ruleset, path.c_str(), kReadRights);
  for (const char* path : {writable.c_str(), "/dev/null"}) allow_path(ruleset, path, denied.files);
  checked_call(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  checked_call(syscall(kRestrictSelf, ruleset.number(), 0));
}

}  // namespace cdplab::compile
