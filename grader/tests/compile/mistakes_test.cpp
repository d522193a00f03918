#include <gtest/gtest.h>

#include "compile/diagnostics.hpp"
#include "compile/text.hpp"
#include "support.hpp"

namespace cdplab::compile {
namespace {

struct MistakeCase {
  const char* name;
  std::string source;
  const char* says;
  int line = 0;
  Kind kind = Kind::kCompileError;
};

/// The body starts on the line after the declarations.
std::string kernel_with(const std::string& body, const std::string& declarations = "") {
  return declarations + "__global__ void work(int* p, int n) {\n" + body + "\n}\n";
}

std::string doubling_macros() {
  std::string text = "#define M0 1 +\n";
  for (int i = 1; i <= 40; ++i) {
    const std::string previous = " M" + std::to_string(i - 1);
    text += "#define M" + std::to_string(i) + previous + previous + '\n';
  }
  return text;
}

constexpr const char* kChild = "__global__ void child(int* p) { *p = 1; }\n";
constexpr const char* kNoLaunch = "without <<<blocks, threads>>>";

const MistakeCase kMistakeCases[] = {
    {"DeviceSynchronize", kernel_with("cudaDeviceSynchronize();"), "cudaStreamTailLaunch", 2,
     Kind::kLegacyApi},
    {"DeviceSynchronizeInHelper",
     kernel_with("f();", "__device__ void f() { cudaDeviceSynchronize(); }\n"), "CUDA 12", 1,
     Kind::kLegacyApi},
    {"BlockingStream", kernel_with("cudaStream_t s; cudaStreamCreate(&s);"), "NonBlocking", 2},
    {"HostFunction", kernel_with("*p = f();", "int f() { return 1; }\n"), "write __device__", 3},
    {"HostVariable", kernel_with("*p = total++;", "int total;\n"), "declare it __device__", 3},
    {"KernelCalled", kernel_with("child(p);", kChild), kNoLaunch, 3},
    {"EmptyKernelCalled", kernel_with("idle();", "__global__ void idle() {}\n"), kNoLaunch, 3},
    {"KernelCalledInBrackets", kernel_with("(child)(p);", kChild), kNoLaunch, 3},
    {"KernelCallsItself", kernel_with("if (n) (work)(p, n - 1);\n*p += n;"), kNoLaunch, 2},
    {"NameOfTheCLibrary", kernel_with("*p = time;", "__device__ int time;\n"), "another name", 1},
    {"IntegerWithoutItsHeader", kernel_with("uint32_t x = n;"), "uint32_t", 2},
    {"UnclosedBrace", "__global__ void work(int* p, int n) {\n  *p = n;\n", "expected a \"}\"", 2},
    {"UnclosedComment", kernel_with("/* to do"), "unterminated comment", 2},
    {"StrayKeywordAtEnd", std::string(kEmptyKernel) + "static", "expected", 2},
    {"CurlyQuotes", kernel_with("printf(\u201chi\u201d);"), "a curly quote", 2},
    {"NoBreakSpace", kernel_with("\u00a0\u00a0*p = n;"), "a no-break space", 2},
    {"InvalidUtf8", kernel_with("#error caf\xe9"), "caf\ufffd", 2},
    {"OwnHeader", "#include \"helpers.cuh\"\n" + kernel_with(""), "copy its code", 1},
    {"UndefinedFunction", kernel_with("*p = f(n);", "__device__ int f(int);\n"),
     "f(int) is used but never defined", 3},
    {"UndefinedKernel", kernel_with("child<<<1, 1>>>();", "__global__ void child();\n"),
     "child() is used but never", 3},
    {"UndefinedVariable", kernel_with("*p = v;", "extern __device__ int v;\n"),
     "v is used but never", 3},
    {"UnknownInstruction", kernel_with("\nasm(\"frobnicate.u32 %0;\" :: \"r\"(n));"),
     "invalid inline PTX", 3},
    {"GarbledAssembly", kernel_with("\nasm(\"} ] 3 ((\");"), "invalid inline PTX", 3},
    {"TooMuchSharedMemory", kernel_with("__shared__ int s[20000]; s[n] = 1; *p = s[0];"),
     "too much shared"},

    {"EmptyFile", "", "no kernel named work", 0, Kind::kMissingKernel},
    {"Renamed", "__global__ void Work(int*, int) {}", "it has: Work", 0, Kind::kMissingKernel},
    {"OnlyDeclared", "__global__ void work(int*, int);", "no kernel named work", 0,
     Kind::kMissingKernel},
    {"InANamespace", "namespace a { __global__ void work(int*, int) {} }", "a::work", 1,
     Kind::kWrongSignature},
    {"WrongType", "\n__global__ void work(float*, int) {}", "work(float*, int)", 2,
     Kind::kWrongSignature},
    {"WrongTypeInExternC", "extern \"C\" __global__ void work(int*, unsigned) {}",
     "work(int*, int)", 1, Kind::kWrongSignature},
    {"ExtraDefaultedParameter", "__global__ void work(int*, int, int = 0) {}", "must be declared",
     1, Kind::kWrongSignature},
    {"TypeRedefined", "#define int long\n" + kernel_with(""), "work(long*, long)", 2,
     Kind::kWrongSignature},
    {"DeviceFunction", "__device__ void work(int*, int) {}", "not a __global__", 1,
     Kind::kWrongSignature},

    {"Pdf", "%PDF-1.7\n", "a PDF document"},
    {"RichText", "{\\rtf1\\ansi __global__}", "rich text"},
    {"UnmarkedUtf16", std::string("i\0n\0t\0", 6), "UTF-16"},
    {"HugeFile", std::string(2 << 20, ' '), "the limit for a source"},
    {"IncludesItself", "#include __FILE__\n#include __FILE__\n", "include itself", 1},
    {"MacroBomb", kernel_with("*p = M40 1;", doubling_macros()), "past the limit"},
    {"EndlessTemplate",
     kernel_with("*p = A<0>::v;",
                 "template <int N> struct A { static const int v = A<N + 1>::v; };\n"),
     "recursion", 1},
    {"HugeArray", kernel_with("big[n] = 1;", "__device__ char big[1L << 40];\n"), "past the limit"},
    {"HugeInitializedArray", kernel_with("big[n] = 1;", "__device__ int big[1 << 28] = {1};\n"),
     "past the limit"},
};

class Mistake : public testing::TestWithParam<MistakeCase> {};

TEST_P(Mistake, IsNamedAtItsLine) {
  const Compiled compiled = compile_source(GetParam().source);
  EXPECT_EQ(compiled.ptx, "");
  ASSERT_FALSE(compiled.findings.empty());
  const Finding& first = compiled.findings.front();
  SCOPED_TRACE(all_text(compiled.findings));
  EXPECT_EQ(first.kind, GetParam().kind);
  EXPECT_EQ(first.severity, Severity::kError);
  EXPECT_TRUE(contains(all_text({first}), GetParam().says));
  EXPECT_EQ(first.labels.empty() ? 0 : first.labels[0].where.line, GetParam().line);
}

INSTANTIATE_TEST_SUITE_P(Compile, Mistake, testing::ValuesIn(kMistakeCases), kRowName);

TEST(Compile, SurvivesAnEndlessInclude) {
  const Compiled compiled = compile_source("#include \"/dev/zero\"\n");
  EXPECT_TRUE(has_error(compiled.findings));
  EXPECT_EQ(compile_source(kEmptyKernel).entry, "_Z4workPii");
}

TEST(Diagnostics, FindTheColumnInTheLineAsItWasTyped) {
  const auto findings = read_diagnostics(
      "/tmp/a.cu(1): error: identifier \"y\" is undefined\n   int x = y;\n           ^\n",
      {"\tint   x  =  y;", "a.cu", "mine.cu"});
  EXPECT_EQ(findings.at(0).labels.at(0).where, (SourceLocation{"mine.cu", 1, 14}));
}

TEST(Diagnostics, PointAtTheUseOfALibrarysTemplate) {
  const auto findings = read_diagnostics(
      "/cuda/sort.h(90): error: no operator \"<\"\n"
      "          detected during instantiation of \"sort\" at line 2 of a.cu\n",
      {"\n\n\n", "a.cu", "mine.cu"});
  EXPECT_EQ(findings.at(0).labels.at(0).where.line, 2);
}

TEST(Diagnostics, ShowOnlyTheFirstFewErrors) {
  std::string log;
  for (int line = 1; line <= 50; ++line) log += "a.cu:" + std::to_string(line) + ":2: error: no\n";
  const auto findings =
      explain::advise_on_build(read_diagnostics(log, {std::string(50, '\n'), "a.cu", "a.cu"}),
                               [](const std::string& /*file*/) { return ""; });
  ASSERT_EQ(findings.size(), 5);
  EXPECT_EQ(findings.back().notes, std::vector<std::string>{"45 more not shown"});
}

TEST(Diagnostics, NameTheAttributeThatReplacesARemovedProperty) {
  for (const std::string log :
       {"a.cu(1): error: class \"cudaDeviceProp\" has no member \"memoryClockRate\"\n",
        "a.cu:1:2: error: 'struct cudaDeviceProp' has no member named 'memoryClockRate'\n"}) {
    const auto findings = explain::advise_on_build(read_diagnostics(log, {"\n", "a.cu", "a.cu"}),
                                                   [](const std::string& /*file*/) { return ""; });
    EXPECT_TRUE(contains(findings.at(0).fix, "cudaDevAttrMemoryClockRate")) << log;
  }
}

TEST(Diagnostics, DoNotBlameTheSourceForAToolsOwnTrouble) {
  EXPECT_FALSE(has_error(read_diagnostics(
      "sh: 1: cicc: not found\nnvcc fatal   : Unsupported gpu architecture\n"
      "g++: fatal error: cannot execute 'cc1plus': execvp: No such file or directory\n",
      {"", "a.cu", "a.cu"})));
}

}  // namespace
}  // namespace cdplab::compile
