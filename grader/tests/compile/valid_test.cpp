#include <gtest/gtest.h>

#include <set>

#include "compile/nvcc.hpp"
#include "compile/nvrtc.hpp"
#include "compile/text.hpp"
#include "support.hpp"

namespace cdplab::compile {
namespace {

struct ValidCase {
  const char* name;
  std::string source;
  bool needs_nvcc = false;
};

const ValidCase kValidCases[] = {
    {"Plain", "__global__ void work(int* p, int n) { if (n) work<<<1, 1>>>(p, n - 1); }"},
    {"ExternC", "extern \"C\" __global__ void work(int* p, int n) {}"},
    {"Qualifiers", "__global__ void work(int* const __restrict__ p, const int n) {}"},
    {"Typedefs", "using Cell = signed;\n__global__ void work(Cell p[], int32_t n) {}"},
    {"Static", "static __global__ void work(int* p, int n) {}"},
    {"AnonymousNamespace", "namespace { __global__ void work(int* p, int n) {} }"},
    {"MacroNamedLikeAParameter", "__global__ void work(int* p, int n) {}\n#define n 5\n#define p"},
    {"EndsInAComment", "__global__ void work(int* p, int n) {} // work(p, n) \\"},
    {"LatinOneComment", "// caf\xe9\n__global__ void work(int* p, int n) {}"},
    {"CurlyQuoteInText", "__global__ void work(int*, int) { printf(\"\u201c\"); } // \u2019"},
    {"LambdaAndHelper",
     "__forceinline__ __device__ int f(int x) { return x + 1; }\n"
     "template <int N> __global__ void child(int* p) { *p = f(N); }\n"
     "__global__ void work(int* p, int n) {\n"
     "  auto twice = [](int x) { return 2 * x; };\n"
     "  *p = f(twice(n)); child<1><<<1, 1>>>(p); child<2><<<1, 1>>>(p);\n}"},
    {"InlinePtx", "__global__ void work(int* p, int) { asm(\"mov.u32 %0, 1;\" : \"=r\"(*p)); }"},
    {"CooperativeGroups",
     "#include <cooperative_groups.h>\n"
     "__global__ void work(int*, int) { cooperative_groups::this_thread_block().sync(); }",
     true},
    {"CudaAtomic",
     "#include <cuda/atomic>\n"
     "__global__ void work(int* p, int) { cuda::atomic_ref<int>(*p).fetch_add(1); }",
     true},
    {"Cub", "#include <cub/warp/warp_reduce.cuh>\n__global__ void work(int*, int) {}", true},
    {"HostProgram",
     "#include <vector>\n__global__ void work(int* p, int n) {}\n"
     "int main() { std::vector<int> v(1); work<<<1, 1>>>(0, 1); cudaDeviceSynchronize(); }",
     true},
    {"OverloadsTheCLibrary",
     "__global__ void select(int*) {}\n__global__ void work(int* p, int) { select<<<1, 1>>>(p); }",
     true},
    {"TextureThatReachesNvcc",
     "__global__ void select(int*) {}\n"
     "__global__ void work(int* p, int n) { *p = tex1Dfetch<int>(n, 0); select<<<1, 1>>>(p); }",
     true},
};

class ValidSource : public testing::TestWithParam<ValidCase> {};

TEST_P(ValidSource, CompilesByTheCheapestWay) {
  const Compiled compiled = compile_source(GetParam().source);
  ASSERT_EQ(all_text(compiled.findings), "");
  EXPECT_EQ(bare_name(compiled.entry), "work");
  EXPECT_EQ(contains(compiled.ptx, "\"/submission.cu\""), !GetParam().needs_nvcc);
}

INSTANTIATE_TEST_SUITE_P(Compile, ValidSource, testing::ValuesIn(kValidCases), kRowName);

TEST(Nvrtc, GivesTheSameCodeAndLogOnceItsHeadersArePrecompiled) {
  const Toolkit toolkit = find_toolkit();
  const Sandbox sandbox(choose_sandbox(toolkit, {}).method, toolkit);
  Nvrtc warm(toolkit, sandbox);
  for (const ValidCase& each : kValidCases) {
    SCOPED_TRACE(each.name);
    const Build wanted = Nvrtc(toolkit, sandbox).compile({.text = each.source});
    const Build got = warm.compile({.text = each.source});
    // The name of an anonymous namespace has a hash that differs from process to process.
    if (!contains(wanted.ptx, "_GLOBAL__N_")) {
      EXPECT_EQ(got.ptx, wanted.ptx);
    }
    EXPECT_EQ(got.log, wanted.log);
  }
}

TEST(Compile, PicksTheOverloadWithTheRequestedSignature) {
  const std::string other = "__global__ void work(float*, int) {}\n";
  EXPECT_EQ(compile_source(other + kEmptyKernel).entry, "_Z4workPii");
}

TEST(Compile, OffersTheLabsHeadersToBothCompilers) {
  Compiler compiler({});
  for (const std::string host_code : {"", "int helper() { return 1; }"}) {
    Request request = request_for("#include <lab.cuh>\n__global__ void work(Tile) {}" + host_code);
    request.parameter_types = {"Tile"};
    request.headers = {{"lab.cuh", "struct Tile { int x; };"}};
    EXPECT_EQ(compiler.compile(request).entry, "_Z4work4Tile");
  }
}

TEST(Compile, OptimisesOnlyForAGpu) {
  Request request = request_for(kEmptyKernel);
  request.optimized = true;
  const Compiled compiled = Compiler({}).compile(request);
  EXPECT_EQ(compiled.entry, "_Z4workPii");
  EXPECT_FALSE(contains(compiled.ptx, ", debug"));
  EXPECT_TRUE(contains(compile_source(kEmptyKernel).ptx, ", debug"));
}

TEST(Compile, KeepsLineNumbersHoweverTheFileWasSaved) {
  const auto saved = [](std::string text, const std::string& end, const std::string& padding) {
    for (const char character :
         std::string("\n__global__ void work(int* p, int) {\n\n*p = 1;\n}")) {
      for (const char byte : character == '\n' ? end : std::string{character})
        text += byte + padding;
    }
    return text;
  };
  for (const std::string& source :
       {saved("", "\n", ""), saved("\xef\xbb\xbf", "\r\n", ""), saved("", "\r", ""),
        saved("\xff\xfe", "\r\n", {'\0'}), saved("int host() { return 1; }", "\n", "")}) {
    std::set<std::uint32_t> store_lines;
    for (const ptx::Function& function : compile_source(source).module.functions) {
      for (const ptx::Instruction& instruction : function.instructions) {
        if (instruction.opcode == "st.u32") store_lines.insert(instruction.locations.at(0).line);
      }
    }
    EXPECT_EQ(store_lines, std::set<std::uint32_t>{4});
  }
}

TEST(Compile, WarnsOfAConstantIndexPastALocalArray) {
  const Compiled compiled =
      Compiler({}).compile({"__global__ void k(int* p) {\n int a[2] = {}, c[2] = {};\n a[2] = 1;\n "
                            "*p = a[*p] + c[*p];\n}",
                            "k.cu",
                            "k",
                            {"int*"}});
  ASSERT_EQ(compiled.findings.size(), 1U);
  EXPECT_EQ(compiled.findings[0].kind, Kind::kCompileWarning);
  EXPECT_EQ(compiled.findings[0].labels.at(0).where.line, 3);
}

TEST(Compile, WarnsOfLikelyBugsButNotOfUnusedNames) {
  const Compiled compiled =
      compile_source("__global__ void work(int*, int) {\n int idle;\n printf(\"%d\", 1.5);\n}");
  EXPECT_FALSE(compiled.ptx.empty());
  ASSERT_EQ(compiled.findings.size(), 1);
  EXPECT_EQ(compiled.findings[0].severity, Severity::kWarning);
  EXPECT_EQ(compiled.findings[0].labels.at(0).where, (SourceLocation{"answer.cu", 3, 15}));
}

TEST(Prelude, MeansTheSameAsTheRealHeaders) {
  const Unit unit{.text = R"(
    template <class A, class B> constexpr bool same = false;
    template <class A> constexpr bool same<A, A> = true;
    static_assert(same<int8_t, signed char> && same<int64_t, long> && same<ulong, std::size_t>);
    static_assert(INT_MAX == ~0U / 2 && UINT_MAX == ~0U && LLONG_MIN == 1LL << 63 && CHAR_BIT == 8);
    static_assert(same<decltype(LONG_MAX), long> && ULLONG_MAX == ~0ULL && SHRT_MIN == -32768);
    #include <cstdio>
    __global__ void work(int* p, cudaEvent_t e) {
      cudaMalloc(&p, 4); cudaEventRecord(e); cudaStreamWaitEvent(0, e); cudaMemsetAsync(p, 0, 4);
      cudaMemcpyAsync(p, p + 1, 4, cudaMemcpyDeviceToDevice); std::printf("%f", M_PI); assert(p);
    }
    #include <cfloat>
    #include <cstdint>
    #include <cuda_runtime.h>
    static_assert(same<std::uint64_t, unsigned long> && SIZE_MAX == ~0UL && INT32_MIN == INT_MIN);
    static_assert(FLT_MAX == 0x1.fffffep127F && FLT_MIN == 0x1p-126F && FLT_EPSILON == 0x1p-23F);
    static_assert(DBL_MAX == 0x1.fffffffffffffp1023 && DBL_EPSILON == 0x1p-52);
  )"};
  const Toolkit toolkit = find_toolkit();
  const Sandbox open(SandboxMethod::kNone, toolkit);
  for (const Build& build :
       {Nvrtc(toolkit, open).compile(unit), Nvcc(toolkit, open).compile(unit)}) {
    EXPECT_FALSE(build.ptx.empty()) << build.log;
  }
}

}  // namespace
}  // namespace cdplab::compile
