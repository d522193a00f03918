// The command around the runtime: flags, several files, the cache, and what cannot be built.

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/process.hpp"
#include "tests/cudart/runner.hpp"

namespace cdplab::cudart::test {
namespace {

using testing::HasSubstr;

class RunCommand : public testing::Test {
 protected:
  void write(const std::string& name, std::string_view text) {
    write_file(folder_.path() / name, text);
  }
  std::string read(const std::string& name) { return read_file(folder_.path() / name); }
  Ran run(const std::vector<std::string>& arguments) {
    return cdplab_run(arguments, folder_.path());
  }
  std::filesystem::path path(const std::string& name) { return folder_.path() / name; }

  /// A build makes a folder among the temporary files, which changes the time of their own.
  bool builds(std::vector<std::string> arguments) {
    const std::filesystem::path built = std::filesystem::canonical("/proc/self/exe").parent_path();
    const TemporaryFolder scratch;
    const std::filesystem::file_time_type long_ago =
        last_write_time(scratch.path()) - std::chrono::hours(1);
    last_write_time(scratch.path(), long_ago);
    arguments.insert(arguments.begin(), {built / "../cli/cdplab", "run"});
    std::ignore = run_program(
        {.argv = arguments,
         .folder = folder_.path(),
         .environment = {{"XDG_CACHE_HOME", built / "run-cache"}, {"TMPDIR", scratch.path()}}});
    return last_write_time(scratch.path()) != long_ago;
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(RunCommand, JudgesNamesAsNvccDoesWithAllItsHeaders) {
  write("open.h", "using namespace std;");
  write("clash.cu", "#include \"open.h\"\nfloat beta;\nint main() { return beta; }");
  EXPECT_THAT(run({"clash.cu"}).err, HasSubstr("ambiguous"));
  write("needs.cu", "#include <functional>\nint main() { return std::plus<>()(3, 4); }");
  EXPECT_EQ(run({"needs.cu"}).status, 7);
}

TEST_F(RunCommand, FindsARaceInRegisteredMemoryThatStartsOutOfLine) {
  write("odd.cu", R"(__global__ void k(char* p, int* out) {
      if (threadIdx.x == 0) *(int*)(p + 2) = 1;
      if (threadIdx.x == 32) *out = p[5];
    }
    alignas(16) char buffer[128];
    int main() {
      int* out;
      cudaMalloc(&out, sizeof *out);
      cudaHostRegister(buffer + 2, 64, cudaHostRegisterMapped);
      k<<<1, 64>>>(buffer + 2, out);
      cudaDeviceSynchronize();
    })");
  EXPECT_THAT(run({"odd.cu"}).err, HasSubstr("error[race]"));
}

TEST_F(RunCommand, TellsAnUnsetMemberAndTheHostsTableFromTheirLookalikes) {
  write("causes.cu", R"(struct Body { float x, y, mass; };
    struct Shape { __host__ __device__ virtual int sides() { return 3; } };
    __global__ void place(Body* all) { all[threadIdx.x].x = all[threadIdx.x].y = 1; }
    __global__ void weigh(Body* all) { if (all[threadIdx.x].mass > 1) all[threadIdx.x].x = 0; }
    __global__ void ask(Shape* shape) { shape->sides(); }
    int main() {
      Body* all;
      Shape* shape;
      cudaMalloc(&all, 64 * sizeof(Body));
      cudaMallocManaged(&shape, sizeof(Shape));
      place<<<1, 64>>>(all);
      weigh<<<1, 64>>>(all);
      ask<<<1, 1>>>(new (shape) Shape);
      cudaDeviceSynchronize();
    })");
  const std::string said = run({"causes.cu"}).err;
  EXPECT_THAT(said, HasSubstr("in every 12 bytes of it, bytes 8 to 11 are unset"));
  EXPECT_THAT(said, HasSubstr("virtual function of an object that the host built"));
}

TEST_F(RunCommand, LinksSeveralFilesWithFlagsAndArguments) {
  write("include/step.cuh", "__device__ int step(int);\nextern __device__ int calls;\n");
  write("step.cu", R"(#include <step.cuh>
    __device__ int calls;
    __device__ int step(int x) { calls++; return x * FACTOR; }
    static __global__ void own(int *x) { *x += 100; }
    void add_hundred(int *x) { own<<<1, 1>>>(x); })");
  write("kernels.cu", R"(#include "step.cuh"
    static __global__ void own(int *x) { *x = step(2); *x += calls; }
    void start(int *x) { own<<<1, 1>>>(x); })");
  write("main.cpp", R"(#include <cuda_runtime.h>
    #include <cstdio>
    void start(int *), add_hundred(int *);
    int main(int, char **argv) {
      int *x, result;
      cudaMalloc(&x, 4);
      start(x);
      add_hundred(x);
      cudaMemcpy(&result, x, 4, cudaMemcpyDeviceToHost);
      printf("%d %s %s %s\n", result, TEXT, argv[1], argv[2]);
      return 7;
    })");
  const Ran ran =
      run({"main.cpp", "step.cu", "kernels.cu", "-Iinclude", "-D", "FACTOR=3",
           R"(-DTEXT="a, `b` $c")", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "--", "--x", "y z"});
  EXPECT_EQ(ran.out, "107 a, `b` $c --x y z\n");
  EXPECT_EQ(ran.status, 7) << ran.err;
}

TEST_F(RunCommand, KeepsAnAwkwardFileNameAsText) {
  const std::string folder = "my wörk, $(touch x)/";
  const std::string name = folder + "it's \"`a`\" (1).CU";
  write(folder + "poke.h", "__device__ void poke(int *p) {\n  *p = threadIdx.x;\n}\n");
  write(name,
        "\xEF\xBB\xBF#include <cstdio>\r\n#include \"poke.h\"\r\n"
        "__global__ void k(int *p) { poke(p); }\r\n"
        "int main() { int *p; cudaMalloc(&p, 4); puts(__FILE__); k<<<1, 2>>>(p);\r\n"
        "  k<<<1, 0>>>(p);\r\n}\r\n");
  const Ran ran = run({name, "--html", "page.html"});
  EXPECT_EQ(ran.out, name + "\n");
  EXPECT_EQ(ran.found(Kind::kRace, folder + "poke.h", 2).size(), 1) << ran.err;
  ASSERT_EQ(ran.found(Kind::kLaunchFailed, name, 5).size(), 1) << ran.err;
  EXPECT_THAT(ran.findings[0].replay,
              testing::EndsWith(
                  " run 'my wörk, $(touch x)/it'\\''s \"`a`\" (1).CU' --schedule children-last"));
  EXPECT_THAT(read("page.html"), HasSubstr("launch-failed"));
}

TEST_F(RunCommand, BuildsAgainOnlyWhenAHeaderChangesOrItIsAsked) {
  write("value.h", "#define VALUE 4\n");
  write("a.cpp", "#include \"value.h\"\nint main() { return VALUE; }\n");
  EXPECT_EQ(run({"a.cpp"}).status, 4);
  EXPECT_FALSE(builds({"a.cpp"}));
  EXPECT_TRUE(builds({"a.cpp", "--no-cache"}));
  write("value.h", "#define VALUE 5\n");
  EXPECT_EQ(run({"a.cpp"}).status, 5);
}

TEST_F(RunCommand, LinksLibrariesAndTakesAnyNameAsCuda) {
  write("lib/seven.c", "int seven(void) { return 7; }\n");
  ASSERT_TRUE(run_program({.argv = {"sh", "-c", "gcc -shared -fPIC seven.c -o libseven.so"},
                           .folder = path("lib")})
                  .exit.succeeded());
  write("a.cpp",
        "extern \"C\" int seven();\n__global__ void k() {}\n"
        "int main() { k<<<1, 1>>>(); return seven(); }\n");
  const Ran ran = run({"a.cpp", "-x", "cu", "-Llib", "-lseven", "-lcudart", "-l", "m"});
  EXPECT_EQ(ran.status, 7) << ran.err;
  write("b.cpp", "int main() {}\n");
  const Ran absent = run({"b.cpp", "-lseven"});
  EXPECT_THAT(absent.err, HasSubstr("-l seven: there is no such library"));
  EXPECT_EQ(absent.status, 2);
}

TEST_F(RunCommand, ExplainsHowToPortAWaitInAKernel) {
  write("old.cu",
        "__global__ void child() {}\n__global__ void parent() {\n  child<<<1, 1>>>();\n"
        "  cudaDeviceSynchronize();\n}\nint main() { parent<<<1, 1>>>(); }\n");
  const Ran ran = run({"old.cu"});
  EXPECT_EQ(ran.found(Kind::kLegacyApi, "old.cu", 4).size(), 1) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("cudaStreamTailLaunch"));
  EXPECT_EQ(ran.status, 1);
}

TEST_F(RunCommand, RunsOlderCallsAndNewerLanguage) {
  write("a.cu", R"(
    template <typename T> requires(sizeof(T) == 4)
    __global__ void sum(T *total) { atomicAdd(total, 1); }
    int main() {
      int *total;
      cudaMallocManaged(&total, 4);
      cudaMemPrefetchAsync(total, 4, 0);
      *total = 0;
      sum<<<1, 32>>>(total);
      cudaThreadSynchronize();
      return *total;
    })");
  const Ran ran = run({"a.cu"});
  EXPECT_EQ(ran.status, 32) << ran.err;
  EXPECT_FALSE(has_error(ran.findings)) << ran.err;
}

TEST_F(RunCommand, GivesAnOpenMpProgramItsThreads) {
  write("a.cpp", R"(#include <omp.h>
    int main() {
      int threads = 0;
      #pragma omp parallel num_threads(4) reduction(+ : threads)
      threads += omp_get_thread_num() >= 0;
      return threads;
    })");
  EXPECT_EQ(run({"a.cpp"}).status, 4);
}

TEST_F(RunCommand, ShowsACompileErrorInItsOwnFile) {
  write("broken.h", "\nint f() { return missing; }\n");
  write("a.cpp", "#include \"broken.h\"\nint main() {}\n");
  const Ran ran = run({"a.cpp", "--html", "page.html"});
  EXPECT_EQ(ran.found(Kind::kCompileError, "broken.h", 2).size(), 1) << ran.err;
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(read("page.html"), HasSubstr("compile-error"));
}

TEST_F(RunCommand, ShowsLinkErrors) {
  write("a.cpp", "void helper();\nint main() {\n  helper();\n}\n");
  write("b.cpp", "void helper() {}\nint main() {}\n");
  const Ran missing = run({"a.cpp"});
  EXPECT_EQ(missing.found(Kind::kCompileError, "a.cpp", 3).size(), 1) << missing.err;
  EXPECT_THAT(run({"a.cpp", "b.cpp"}).err, HasSubstr("main is defined in two files"));
}

TEST_F(RunCommand, ShowsALinkErrorInDeviceCode) {
  write("a.cu",
        "__device__ int helper(int);\n__global__ void k(int *p) { *p = helper(1); }\nint main() "
        "{}\n");
  const Ran ran = run({"a.cu"});
  EXPECT_EQ(ran.found(Kind::kCompileError, "a.cu", 2).size(), 1) << ran.err;
  EXPECT_EQ(ran.status, 1);
}

TEST_F(RunCommand, CannotJudgeALibraryCallButRunsUpToIt) {
  write("a.cpp",
        "#include <cstdio>\nextern \"C\" int cublasCreate_v2(void *);\n"
        "int main() {\n  puts(\"before\");\n  cublasCreate_v2(nullptr);\n}\n");
  const Ran ran = run({"a.cpp", "--html", "page.html"});
  EXPECT_THAT(read("page.html"), HasSubstr(R"("status":"not-graded")"));
  EXPECT_EQ(ran.out, "before\n");
  ASSERT_EQ(ran.found(Kind::kUnsupported, "a.cpp", 5).size(), 1) << ran.err;
  EXPECT_THAT(ran.findings[0].message, testing::EndsWith("cublasCreate"));
  EXPECT_EQ(ran.status, 3);
}

TEST_F(RunCommand, RefusesBadUsageAndLosesNothing) {
  write("a.cpp", "int main() {}\n");
  write("notes.txt", "int main() {}\n");
  write("paper.cu", "%PDF-1.7\n");
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{},
                                             {"missing.cu"},
                                             {"."},
                                             {"notes.txt"},
                                             {"paper.cu"},
                                             {"a.cpp", "--schedule", "sideways"},
                                             {"a.cpp", "-I", "nowhere"},
                                             {"a.cpp", "--work-scale", "0"},
                                             {"a.cpp", "--html", "a.cpp"}}) {
    const Ran ran = run(arguments);
    EXPECT_EQ(ran.status, 2) << ran.err;
  }
  EXPECT_EQ(read("a.cpp"), "int main() {}\n");
}

}  // namespace
}  // namespace cdplab::cudart::test
