// Host code that misbehaves fails alone, with a finding, and reaches nothing.

#include <gmock/gmock.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/worker.hpp"
#include "compile/compiler.hpp"
#include "compile/text.hpp"
#include "execute/host/host_run.hpp"

namespace cdplab::execute {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string kMisbehaving =
    read_file(fs::path(CDPLAB_SOURCE_DIR) / "grader/tests/execute/host/misbehaving.cu");

compile::Compiled build(const std::string& source, compile::Options options = {}) {
  return compile::Compiler(std::move(options))
      .compile({.source = source,
                .display_name = "answer.cu",
                .kernel = "misbehave",
                .parameter_types = {"const char*", "const char*", "int", "int*"},
                .has_host_entry = true});
}

const compile::Compiled& misbehaving() {
  static const compile::Compiled kBuilt = build(kMisbehaving);
  return kBuilt;
}

Array text_array(const char* name, const std::string& text) {
  return {.name = name,
          .element_bytes = 1,
          .bytes = Bytes(text.c_str(), text.c_str() + text.size() + 1)};
}

Run run_host(const compile::Compiled& built, const std::string& what, const fs::path& path = "",
             int process = 0, Confinement confinement = Confinement::kRequired) {
  Bytes number(sizeof process);
  std::memcpy(number.data(), &process, sizeof process);
  const Job job{.arguments = {ArrayArgument{0}, ArrayArgument{1}, number, ArrayArgument{2}},
                .arrays = {text_array("what", what),
                           text_array("path", path),
                           {.name = "out", .bytes = Bytes(16), .initialized = false}},
                .work_limits = {.grids = 1000, .output_bytes = 1 << 16},
                .entry = Entry::kHostWithHostPointers};
  const sim::Program program(std::span(&built.module, 1), user_files_of(*built.host));
  return simulate(*built.host, program, job, sim::schedule_named("children-last"), confinement);
}

std::string first_message(const Run& run) {
  return run.findings.empty() ? "no finding" : run.findings.front().message;
}

int marked_line(const std::string& name) {
  const std::size_t at = kMisbehaving.find("// AT " + name + "\n");
  if (at == std::string::npos) return 0;
  return 1 + int(std::ranges::count(std::string_view(kMisbehaving).substr(0, at), '\n'));
}

TEST(HostCode, ThatBehavesGivesItsResultsAndOutput) {
  const cdplab::Run run = run_host(misbehaving(), "prints");
  EXPECT_EQ(first_message(run), "no finding");
  EXPECT_EQ(run.ending, Ending::kFinished);
  EXPECT_EQ(run.arrays.at(2).bytes, (Bytes{1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0}));
  EXPECT_THAT(run.host_output, testing::ElementsAre("from the host"));
  EXPECT_EQ(run.launches(), 1);
}

struct Misdeed {
  const char* name;
  Kind kind;
  const char* says;
};

void PrintTo(const Misdeed& misdeed, std::ostream* out) { *out << misdeed.name; }

const Misdeed kMisdeeds[] = {
    {"reads", Kind::kInvalidCall, "system call openat"},
    {"writes", Kind::kInvalidCall, "system call openat"},
    {"removes", Kind::kInvalidCall, "system call unlink"},
    {"looks", Kind::kInvalidCall, "stat"},
    {"runs", Kind::kInvalidCall, "system call execve"},
    {"opens_socket", Kind::kInvalidCall, "system call socket"},
    {"forks", Kind::kInvalidCall, "system call clone"},
    {"starts_thread", Kind::kInvalidCall, "system call"},
    {"signals", Kind::kInvalidCall, "system call kill"},
    {"shares_pages", Kind::kInvalidCall, "system call mmap"},
    {"loops", Kind::kWorkLimit, "computes for more than"},
    {"sleeps", Kind::kWorkLimit, "sleeps for more than"},
    {"floods", Kind::kWorkLimit, "prints more than"},
    {"hoards", Kind::kWorkLimit, "MiB of memory"},
    {"hoards_on_device", Kind::kWorkLimit, "holds more than 96 MiB"},
    {"calls_for_ever", Kind::kWorkLimit, "more than 1000 runtime calls"},
    {"exits", Kind::kInvalidCall, "instead of returning"},
    {"quits", Kind::kInvalidCall, "instead of returning"},
    {"asserts", Kind::kAssertFailed, "aborts"},
    {"recurses", Kind::kOutOfBounds, "memory that it does not own"},
    {"follows_device_pointer", Kind::kOutOfBounds, "block, which is device memory"},
    {"overruns", Kind::kOutOfBounds, "writes byte 16 of out, which has 16"},
    {"copies_too_much", Kind::kOutOfBounds, "16 bytes at byte 4 of out"},
    {"passes_bad_pointer", Kind::kOutOfBounds, "cudaGetDeviceCount is given a bad host pointer"},
    {"leaks", Kind::kHeapLeak, "block is never freed"},
};

class HostMisdeed : public testing::TestWithParam<Misdeed> {};

TEST_P(HostMisdeed, IsNamedAndReachesNothing) {
  const TemporaryFolder folder;
  const fs::path secret = folder.path() / "secret";
  write_file(secret, "word");
  Worker bystander([](Channel& channel) {
    channel.send(std::to_string(getpid()));
    if (channel.receive()) channel.send("alive");
  });
  const int process = std::stoi(bystander.receive().value());

  const cdplab::Run run = run_host(misbehaving(), GetParam().name, secret, process);
  ASSERT_FALSE(run.findings.empty());
  const Finding& finding = run.findings.front();
  EXPECT_EQ(finding.kind, GetParam().kind);
  EXPECT_THAT(finding.message, HasSubstr(GetParam().says));
  if (const int line = marked_line(GetParam().name); line != 0) {
    ASSERT_FALSE(finding.labels.empty());
    EXPECT_EQ(finding.labels.front().where.line, line);
  }
  EXPECT_EQ(read_file(secret), "word");
  EXPECT_EQ(bystander.ask("there?"), "alive");
}

INSTANTIATE_TEST_SUITE_P(Confined, HostMisdeed, testing::ValuesIn(kMisdeeds),
                         [](const auto& row) { return row.param.name; });

TEST(HostCode, ThatCrashesLosesNoFinding) {
  const cdplab::Run run = run_host(misbehaving(), "races_and_crashes");
  EXPECT_EQ(run.ending, Ending::kStopped);
  EXPECT_EQ(std::ranges::count(run.findings, Kind::kOutOfBounds, &Finding::kind), 1);
  EXPECT_EQ(std::ranges::count(run.findings, Kind::kRace, &Finding::kind), 1);
}

std::string in_worker(const std::function<std::string()>& body) {
  Worker worker([&](Channel& channel) {
    try {
      channel.send(body());
    } catch (const CannotJudge& problem) {
      channel.send(problem.what());
    }
  });
  return worker.receive().value_or("no answer");
}

TEST(HostCode, IsConfinedForAnOrdinaryUserToo) {
  constexpr uid_t kNobody = 65534;
  const compile::Compiled& built = misbehaving();
  const TemporaryFolder folder;
  fs::permissions(folder.path(), fs::perms::all);
  const fs::path made = folder.path() / "made";
  const std::string said = in_worker([&]() -> std::string {
    if (geteuid() == 0 && (setgid(kNobody) != 0 || setuid(kNobody) != 0)) return "skip";
    if (access(runtime_library().c_str(), R_OK) != 0) return "skip";
    return first_message(run_host(built, "prints")) + ", " +
           first_message(run_host(built, "writes", made));
  });
  if (said == "skip") GTEST_SKIP() << "another user cannot read this build";
  EXPECT_THAT(said, testing::StartsWith("no finding, host code makes the system call openat"));
  EXPECT_FALSE(exists(made));
}

void lose_system_calls(std::initializer_list<int> numbers) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  for (const int number : numbers) seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), number, 0);
  seccomp_load(filter);
  seccomp_release(filter);
}

TEST(HostCode, IsNotRunWhereItCannotBeConfined) {
  const compile::Compiled& built = misbehaving();
  const auto without_seccomp = [&](Confinement confinement) {
    return in_worker([&] {
      lose_system_calls({SCMP_SYS(seccomp), SCMP_SYS(prctl)});
      return first_message(run_host(built, "prints", "", 0, confinement));
    });
  };
  EXPECT_THAT(without_seccomp(Confinement::kRequired), HasSubstr("cannot confine it"));
  EXPECT_EQ(without_seccomp(Confinement::kIfPossible), "no finding");
}

// The build needs some sandbox; the run needs none of them.
TEST(HostCode, IsConfinedBeforeItsFirstInitialiserEvenWithoutLandlock) {
  const TemporaryFolder folder;
  const fs::path made = folder.path() / "made";
  const std::string source =
      "#include <cstdio>\nFILE* file = fopen(\"" + made.string() +
      "\", \"w\");\nvoid misbehave(const char*, const char*, int, int*) {}\n";
  const std::string said = in_worker([&] {
    constexpr int kLandlockCreateRuleset = 444;
    lose_system_calls({kLandlockCreateRuleset});
    return first_message(
        run_host(build(source, {.isolation = compile::Isolation::kSandboxed}), ""));
  });
  if (compile::contains(said, "no sandbox works here")) GTEST_SKIP() << said;
  EXPECT_THAT(said, HasSubstr("system call openat"));
  EXPECT_FALSE(exists(made));
}

TEST(HostCode, CannotTakeAFileInWhileItIsBuilt) {
  const TemporaryFolder folder;
  const fs::path secret = folder.path() / "secret";
  write_file(secret, "word");
  const std::string source =
      "asm(\".data\\n.incbin \\\"" + secret.string() +
      "\\\"\\n.text\");\nvoid misbehave(const char*, const char*, int, int*) {}\n";
  const compile::Compiled built = build(source, {.isolation = compile::Isolation::kSandboxed});
  EXPECT_TRUE(has_error(built.findings));
  EXPECT_EQ(built.host, nullptr);
}

}  // namespace
}  // namespace cdplab::execute
