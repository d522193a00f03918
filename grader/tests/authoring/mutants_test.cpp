#include "authoring/mutation/mutants.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "grade/same_code.hpp"

namespace cdplab::authoring::mutation {
namespace {

std::string in_kernel(const std::string& body) {
  return "__global__ void k() {\n" + body + "\n}\n";
}

std::vector<std::string> names_of(const std::vector<Mutant>& mutants) {
  std::vector<std::string> names(mutants.size());
  std::ranges::transform(mutants, names.begin(), &Mutant::name);
  return names;
}

struct Mutation {
  const char* name;
  const char* body;
  const char* mutant;
  const char* becomes;  ///< Null if there must be no such mutant.
};

const Mutation kMutations[] = {
    {"Barrier", "a(); __syncthreads();", "a(); [[__syncthreads(); => nothing]]", "a();"},
    {"Fence", "__threadfence();", "[[__threadfence => __threadfence_block]]();",
     "__threadfence_block();"},
    {"GuardInverted", "if (a || b) f();", "if ([[a || b => the opposite]]) f();",
     "if (!(a || b)) f();"},
    {"GuardTerm", "if (a && g(b && c)) f();", "if (a [[&& g(b && c) => nothing]]) f();",
     "if (a) f();"},
    {"Atomic", "atomicExch(p, q);", "[[atomicExch => a plain access]](p, q);",
     "([](auto* p, auto v) { auto old = *p; *p = v; return old; })(p, q);"},
    {"Bound", "f(i<n);", "f(i[[< => <=]]n);", "f(i <= n);"},
    {"TemplateIsNoBound", "f<int>(n);", "f[[< => <=]]int>(n);", nullptr},
    {"NegativeNumber", "f(-0);", "f(-[[0 => -1]]);", "f(- -1);"},
    {"StreamAdded", "k<<<a, b>>>();", "k<<<a, b[[>>> => , 0, cudaStreamTailLaunch>>>]]();",
     "k<<<a, b, 0, cudaStreamTailLaunch>>>();"},
    {"StreamSwapped", "cudaStream_t s, t;\nk<<<a, b, 0, s>>>();", "k<<<a, b, 0, [[s => t]]>>>();",
     "cudaStream_t s, t; k<<<a, b, 0, t>>>();"},
    {"StreamOutOfScope", "{ cudaStream_t t; }\nk<<<a, b, 0, s>>>();",
     "k<<<a, b, 0, [[s => t]]>>>();", nullptr},
    {"GridSize", "k<<<f(a, b), c>>>();", "k<<<[[f(a, b) => f(a, b) - 1]], c>>>();",
     "k<<<f(a, b) - 1, c>>>();"},
    {"Moved", "*p = q; // Why.\nk<<<a, b>>>();", "[[*p = q; <=> k<<<a, b>>>();]]",
     "k<<<a, b>>>(); *p = q;"},
    {"NotMovedPastItsUse", "int* a = f(); k<<<b, c>>>(a);", "[[int* a = f(); <=> k<<<b, c>>>(a);]]",
     nullptr},
    {"StatementOfAnElse", "if (a) {} else {\nf();\n}", "[[f(); => nothing]]", "if (a) {} else {}"},
    {"DeclarationKept", "int a = f();", "[[int a = f(); => nothing]]", nullptr},
    {"ValueDropped", "int a = b;", "int a [[= b => nothing]];", "int a;"},
    {"SecondOfOneName", "f();\ng();\nf();", "[[f(); => nothing]] #2", "f(); g();"},
};

class MutantOf : public testing::TestWithParam<Mutation> {};

TEST_P(MutantOf, IsNamedAfterItsChange) {
  const std::vector<Mutant> mutants = mutants_of(in_kernel(GetParam().body));
  SCOPED_TRACE(testing::PrintToString(names_of(mutants)));
  const auto found = std::ranges::find(mutants, GetParam().mutant, &Mutant::name);
  ASSERT_EQ(found != mutants.end(), GetParam().becomes != nullptr);
  if (found == mutants.end()) return;
  EXPECT_TRUE(grade::same_code(found->source, in_kernel(GetParam().becomes))) << found->source;
}

INSTANTIATE_TEST_SUITE_P(Kernel, MutantOf, testing::ValuesIn(kMutations),
                         [](const auto& row) { return row.param.name; });

TEST(Mutants, LeaveCommentsLiteralsAndDirectivesAlone) {
  EXPECT_THAT(mutants_of("#define N \\\n  1 + 2\n// a < 3\nconst char* s = \"4 > b\"; /* 5 */"),
              testing::IsEmpty());
}

TEST(Mutants, AreTheSameHoweverTheFileWasSaved) {
  EXPECT_EQ(names_of(mutants_of("\xEF\xBB\xBFvoid k() {\r\n  f(1);\r\n}\r\n")),
            names_of(mutants_of("\n\nvoid k() {\n\tf(1);  // Why.\n}")));
}

TEST(Mutants, OfACutSourceAreStillAllDifferent) {
  const std::string source = in_kernel(
      "cudaStream_t s; do { if (a[i] < 2 && b) k<<<1, f<int>(2), 0, s>>>(); else return; } "
      "while (c); switch (d) { case 1: e(\"\"); }");
  for (std::size_t cut = 0; cut < source.size(); ++cut) {
    for (const std::string& part : {source.substr(0, cut), "void k() {" + source.substr(cut)}) {
      std::vector<std::string> names = names_of(mutants_of(part));
      std::ranges::sort(names);
      EXPECT_EQ(std::ranges::adjacent_find(names), names.end()) << part;
    }
  }
}

TEST(Mutants, ASampleIsPartOfEachLargerOne) {
  const std::vector<Mutant> all = mutants_of(in_kernel("if (i < 2) k<<<1, n>>>(a[0]);"));
  EXPECT_THAT(names_of(sample_of(all, 3)),
              testing::AllOf(testing::SizeIs(3), testing::IsSubsetOf(names_of(sample_of(all, 5)))));
  EXPECT_EQ(names_of(sample_of(all, all.size())), names_of(all));
}

}  // namespace
}  // namespace cdplab::authoring::mutation
