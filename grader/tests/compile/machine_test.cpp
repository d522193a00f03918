#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <filesystem>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/library.hpp"
#include "base/worker.hpp"
#include "compile/cache.hpp"
#include "compile/nvrtc.hpp"
#include "support.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::UnorderedElementsAre;

/// A toolkit without NVRTC, whose nvcc is a shell script. It is the only one while it lives.
class ScriptedToolkit {
 public:
  explicit ScriptedToolkit(const std::string& script) {
    write_file(folder_.path() / "bin/nvcc", "#!/bin/sh\necho >> \"$0.calls\"\n" + script + '\n');
    fs::permissions(folder_.path() / "bin/nvcc", fs::perms::owner_all);
  }
  [[nodiscard]] std::size_t calls() const { return file_size(folder_.path() / "bin/nvcc.calls"); }

 private:
  TemporaryFolder folder_;
  ScopedVariable chosen_{"CDPLAB_CUDA", folder_.path()};
};

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry);
  }
  return files;
}

/// The findings' text, or why there is no verdict, when only the student's file makes nvcc do this.
std::string verdict_if_nvcc_does(const std::string& script) {
  const ScriptedToolkit toolkit("grep -q work submission.cu && { " + script +
                                "; }\necho . > submission.ptx");
  try {
    return all_text(Compiler({}).compile(request_for(kEmptyKernel)).findings);
  } catch (const CannotJudge& problem) {
    return std::string("no verdict: ") + problem.what();
  }
}

TEST(BrokenTool, IsNeverTheStudentsError) {
  for (const char* script :
       {"exit 1", "exit 0", "kill -KILL $$", "kill -SEGV $$", "kill -XCPU $$",
        "echo 'host_config.h:3:2: error: #error unsupported GNU version' >&2; exit 1",
        "echo 'submission.cu:1:1: fatal error: closing: No space left on device' >&2; exit 1"}) {
    const ScriptedToolkit toolkit(script);
    EXPECT_THROW((void)Compiler({}).compile(request_for(kEmptyKernel)), CannotJudge) << script;
  }
  const ScopedVariable none("CDPLAB_CUDA", "/no/such/toolkit");
  EXPECT_THROW((void)Compiler({}).compile(request_for(kEmptyKernel)), CannotJudge);
}

TEST(Compile, BlamesTheSourceThatAloneExceedsALimit) {
  EXPECT_THAT(verdict_if_nvcc_does("kill -XCPU $$"), HasSubstr("10 seconds of processor time"));
  EXPECT_THAT(verdict_if_nvcc_does("kill -XFSZ $$"), HasSubstr("64 MiB of output"));
  EXPECT_THAT(verdict_if_nvcc_does("echo Loop in catastrophic error processing. >&2; exit 1"),
              HasSubstr("1024 MiB of memory"));
}

TEST(Compile, BlamesTheMachineForAKillOrADiskThatFails) {
  for (const std::string words :
       {"g++: fatal error: Killed signal terminated program cc1plus",
        "nvcc error   : cicc died due to signal 9 (Kill signal)",
        "submission.cu:1:10: fatal error: /opt/cuda/include/cuda.h: Stale file handle",
        "submission.cu:1:10: fatal error: cuda.h: Too many open files in system",
        "submission.cu:1:1: internal compiler error: Bus error"}) {
    EXPECT_THAT(verdict_if_nvcc_does("echo '" + words + "' >&2; exit 1"), StartsWith("no verdict"));
  }
  EXPECT_THAT(verdict_if_nvcc_does("echo 'submission.cu(1): error: no' >&2; exit 137"),
              HasSubstr("no verdict: the compiler was killed"));
}

TEST(Compile, BlamesTheMachineWhoseLimitIsBelowOurs) {
  Worker limited([](Channel& channel) {
    const rlimit low{kMebibyte, kMebibyte};
    setrlimit(RLIMIT_FSIZE, &low);
    channel.send(verdict_if_nvcc_does("kill -XFSZ $$"));
  });
  EXPECT_THAT(limited.receive().value_or(""), AllOf(StartsWith("no verdict"), HasSubstr("-f")));
}

TEST(Compile, BlamesTheMachineWhoseLimitOnDataIsBelowOurs) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's shadow memory is past any such limit";
#endif
  Worker limited([](Channel& channel) {
    const rlimit low{512 * kMebibyte, 512 * kMebibyte};
    setrlimit(RLIMIT_DATA, &low);
    channel.send(verdict_if_nvcc_does("echo 'cc1plus: out of memory' >&2; exit 1"));
  });
  EXPECT_THAT(limited.receive().value_or(""), AllOf(StartsWith("no verdict"), HasSubstr("-d")));
}

TEST(Nvrtc, LeavesTheGpuDriverAlone) {
  const TemporaryFolder folder;
  const Toolkit toolkit = find_toolkit();
  write_file(folder.path() / "driver.cpp",
             "#include <unistd.h>\nextern \"C\" int cuInit(unsigned) { _exit(9); }\n");
  ASSERT_TRUE(run_program({.argv = {toolkit.host_compiler, "-shared", "-fPIC", "driver.cpp",
                                    "-Wl,-soname,libcuda.so.1", "-o", "driver.so"},
                           .folder = folder.path()})
                  .exit.succeeded());
  Worker with_driver([&](Channel& channel) {
    const Library driver(folder.path() / "driver.so");
    const Sandbox none(SandboxMethod::kNone, toolkit);
    channel.send(Nvrtc(toolkit, none).compile({.text = kEmptyKernel}).ptx);
  });
  EXPECT_THAT(with_driver.receive().value_or(""), HasSubstr(".entry"));
}

TEST(Cache, AnswersOnlyTheSameRequest) {
  const ScriptedToolkit toolkit("echo 'submission.cu(1): error: no' >&2; exit 1");
  const TemporaryFolder cache;
  const auto calls_after = [&](const Request& request) {
    EXPECT_EQ(Compiler({.cache = cache.path()}).compile(request).findings.at(0).message, "no");
    return toolkit.calls();
  };
  Request request = request_for(kEmptyKernel);
  EXPECT_EQ(calls_after(request), 1);
  EXPECT_EQ(calls_after(request), 1);
  request.source += ' ';
  EXPECT_EQ(calls_after(request), 2);
  request.parameter_types = {"float"};
  EXPECT_EQ(calls_after(request), 3);
  request.headers = {{"lab.cuh", ""}};
  EXPECT_EQ(calls_after(request), 4);
  request.optimized = true;
  EXPECT_EQ(calls_after(request), 5);
  for (const fs::path& file : files_under(cache.path())) fs::resize_file(file, 9);
  EXPECT_EQ(calls_after(request), 6);
}

TEST(Cache, GivesTheSameCodeAndMayBeUnwritable) {
  const TemporaryFolder cache;
  const Request request = request_for(kEmptyKernel);
  for (const fs::path& folder : {cache.path(), cache.path(), fs::path("/dev/null/cache")}) {
    const Compiled compiled = Compiler({.cache = folder}).compile(request);
    EXPECT_EQ(compiled.entry, "_Z4workPii");
    EXPECT_EQ(compiled.module.functions.size(), 1);
  }
}

// With this bound, the entries whose keys start alike have room for three of these.
constexpr std::uint64_t kSmallCacheBytes = std::uint64_t{16} * 4000;
Build build_of(char letter) { return {.ptx = std::string(1000, letter)}; }

TEST(Cache, DropsWhatWasUsedLeastRecently) {
  const TemporaryFolder folder;
  const BuildCache cache(folder.path(), kSmallCacheBytes);
  auto time = fs::file_time_type::clock::now() - std::chrono::hours(9);
  for (const std::string key : {"a1", "a2", "a3"}) {
    cache.keep(key, build_of('x'));
    fs::last_write_time(folder.path() / "a" / key, time += std::chrono::hours(1));
  }
  EXPECT_TRUE(cache.find("a1"));
  cache.keep("a4", build_of('x'));
  cache.keep("a5", {.ptx = std::string(kSmallCacheBytes, 'x')});
  EXPECT_THAT(
      files_under(folder.path()),
      UnorderedElementsAre(folder.path() / "a/a1", folder.path() / "a/a3", folder.path() / "a/a4"));
}

TEST(Cache, NeverGivesOneSourceTheCodeOfAnother) {
  const TemporaryFolder folder;
  const BuildCache cache(folder.path());
  cache.keep("a1", build_of('x'));
  fs::copy(folder.path() / "a/a1", folder.path() / "a/a2");
  EXPECT_TRUE(cache.find("a1"));
  EXPECT_FALSE(cache.find("a2"));
}

TEST(Cache, StaysRightAndBoundedUnderTwoRunsAtOnce) {
  const TemporaryFolder folder;
  const auto use_cache = [&](Channel& channel) {
    const BuildCache cache(folder.path(), kSmallCacheBytes);
    for (int turn = 0; turn < 500; ++turn) {
      const char letter = char('a' + turn % 5);
      const std::string key = {'a', letter};
      if (cache.find(key).value_or(build_of(letter)).ptx != build_of(letter).ptx) return;
      cache.keep(key, build_of(letter));
    }
    channel.send("right");
  };
  Worker first(use_cache);
  Worker second(use_cache);
  EXPECT_EQ(first.receive(), "right");
  EXPECT_EQ(second.receive(), "right");
  EXPECT_LE(files_under(folder.path()).size(), 3);
}

TEST(Toolkit, IsFoundInCondasLayout) {
  const TemporaryFolder prefix;
  for (const std::string target : {"targets/x86_64-linux/", "targets/sbsa-linux/"}) {
    for (const char* file : {"include/cuda_runtime.h", "lib/libnvrtc.so", "lib/libcudadevrt.a"}) {
      write_file(prefix.path() / target / file, "");
    }
  }
  write_file(prefix.path() / "bin/nvcc", "");
  const Toolkit toolkit = toolkit_in(prefix.path());
  EXPECT_EQ(toolkit.nvrtc.filename(), "libnvrtc.so");
  EXPECT_EQ(toolkit.device_runtime.filename(), "libcudadevrt.a");
  EXPECT_EQ(toolkit.include_folders.size(), 1);
}

}  // namespace
}  // namespace cdplab::compile
