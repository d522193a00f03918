#include "compile/sandbox.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/worker.hpp"
#include "compile/landlock.hpp"
#include "compile/nvcc.hpp"
#include "compile/nvrtc.hpp"
#include "compile/text.hpp"
#include "support.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

class SandboxedBy : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    write_file(solution_, kEmptyKernel);
    const SandboxChoice choice = choose_sandbox(find_toolkit(), {secrets_.path()});
    if (choice.method == SandboxMethod::kNone) GTEST_SKIP() << choice.problems.at(0);
    method_ = choice.method;
  }

  ScopedVariable only_{"CDPLAB_SANDBOX", GetParam()};
  TemporaryFolder secrets_;
  fs::path solution_ = secrets_.path() / "solution.cu";
  SandboxMethod method_ = SandboxMethod::kNone;
};

TEST_P(SandboxedBy, HidesASolutionThatIsOtherwiseInReach) {
  const Request request = request_for("#include \"" + solution_.string() + "\"\n");
  EXPECT_FALSE(Compiler({}).compile(request).ptx.empty());
  const Compiled compiled = Compiler({.isolation = Isolation::kSandboxed}).compile(request);
  EXPECT_EQ(compiled.ptx, "");
  const std::string said = all_text(compiled.findings);
  EXPECT_TRUE(contains(said, "No such file") || contains(said, "Permission denied")) << said;
}

TEST_P(SandboxedBy, LetsNoDirectiveQuoteASecret) {
  const std::string note = secrets_.path() / "note.h";
  write_file(note, "hidden_word hidden_word;\n");
  const Toolkit toolkit = find_toolkit();
  const Sandbox sandbox(method_, toolkit);
  Nvrtc nvrtc(toolkit, sandbox);
  for (const char* pattern :
       {"#include \"{}\"\n", "#define QUOTED(x) #x\n#include QUOTED({})\n",
        "#line 1 \"{}\"\n#error\n", "char text[] = {{\n#embed \"{}\"\n}};\n"}) {
    const Unit unit{.text = fmt::format(fmt::runtime(pattern), note)};
    for (const Build& build : {nvrtc.compile(unit), Nvcc(toolkit, sandbox).compile(unit)}) {
      EXPECT_EQ(build.ptx, "") << pattern;
      EXPECT_FALSE(contains(build.log, "hidden_word")) << build.log;
    }
  }
}

TEST_P(SandboxedBy, RefusesASourceThatIncludesTheCompilersOwnOutput) {
  const Compiled compiled = Compiler({.isolation = Isolation::kSandboxed})
                                .compile(request_for("#include \"/proc/self/fd/2\"\n"));
  EXPECT_TRUE(contains(all_text(compiled.findings), "/proc/self/fd/2"));
}

TEST_P(SandboxedBy, LetsAToolReadTheLibrariesOfModulesOnly) {
  if (method_ == SandboxMethod::kUser) GTEST_SKIP() << "it can read all that is public";
  const TemporaryFolder modules;
  const TemporaryFolder folder;
  for (const char* name : {"mpfr/lib/file", "home/file"}) write_file(modules.path() / name, "");
  const ScopedVariable libraries("LD_LIBRARY_PATH",
                                 fmt::format("{0}/mpfr/lib/:{0}/home", modules.path().string()));
  const auto can_read = [&](const char* name) {
    return run_program(
               Sandbox(method_, find_toolkit())
                   .confine({.argv = {"/bin/cat", modules.path() / name}, .folder = folder.path()}))
        .exit.succeeded();
  };
  EXPECT_TRUE(can_read("mpfr/lib/file"));
  EXPECT_FALSE(can_read("home/file"));
}

TEST_P(SandboxedBy, LetsEveryToolWork) {
  const Toolkit toolkit = find_toolkit();
  const Sandbox sandbox(method_, toolkit);
  const Unit unit{.text = std::string("#include <cstdint>\n") + kEmptyKernel};
  Nvcc nvcc(toolkit, sandbox);
  EXPECT_FALSE(nvcc.link(nvcc.compile(unit)).ptx.empty());
  EXPECT_EQ(Nvrtc(toolkit, sandbox).compile(unit).ptx.empty(), !sandbox.can_be_entered());
}

TEST_P(SandboxedBy, IsRefusedIfItCannotHideASecret) {
  EXPECT_EQ(choose_sandbox(find_toolkit(), {"/usr/bin"}).method, SandboxMethod::kNone);
}

INSTANTIATE_TEST_SUITE_P(Sandbox, SandboxedBy, testing::Values("landlock", "bubblewrap", "user"),
                         [](const auto& row) { return row.param; });

TEST(Sandbox, IsNeverDroppedInSilence) {
  const ScopedVariable none("CDPLAB_SANDBOX", "none");
  Compiler compiler({.isolation = Isolation::kSandboxed});
  EXPECT_THROW((void)compiler.compile(request_for(kEmptyKernel)), CannotJudge);
  const ScopedVariable misspelt("CDPLAB_SANDBOX", "landlok");
  EXPECT_THROW((void)choose_sandbox(find_toolkit(), {}), InputError);
}

struct Denial {
  const char* name;
  int first_version;
  bool (*attempt)(const fs::path& file);
};

const Denial kDenials[] = {
    {"Reading", 1, [](const fs::path& file) { return std::ifstream(file).is_open(); }},
    {"Truncating", 3, [](const fs::path& file) { return truncate(file.c_str(), 0) == 0; }},
    {"BindingAPort", 4,
     [](const fs::path&) {
       const Descriptor own(socket(AF_INET, SOCK_STREAM, 0));
       const sockaddr_in any_port{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
       return bind(own.number(), reinterpret_cast<const sockaddr*>(&any_port), sizeof any_port) ==
              0;
     }},
    {"SignallingItsOwner", 6, [](const fs::path&) { return kill(getppid(), 0) == 0; }},
};

class LandlockDenies : public testing::TestWithParam<Denial> {};

TEST_P(LandlockDenies, WhatWorkedBefore) {
  if (landlock_version() < GetParam().first_version) GTEST_SKIP() << "the kernel is too old";
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "file";
  write_file(file, "text");
  Worker confined([&](Channel& channel) {
    channel.send(GetParam().attempt(file) ? "allowed" : "denied");
    enter_landlock({}, {});
    channel.send(GetParam().attempt(file) ? "allowed" : "denied");
  });
  EXPECT_EQ(confined.receive(), "allowed");
  EXPECT_EQ(confined.receive(), "denied");
}

INSTANTIATE_TEST_SUITE_P(Sandbox, LandlockDenies, testing::ValuesIn(kDenials), kRowName);

}  // namespace
}  // namespace cdplab::compile
