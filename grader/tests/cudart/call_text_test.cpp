#include "execute/host/call_text.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace cdplab::execute::host {
namespace {

bool last_line_discards(std::string_view source) {
  return discards_result(source, int(std::ranges::count(source, '\n')) + 1, "cudaFree");
}

TEST(CallText, AStatementOfItsOwnLosesItsResult) {
  for (const char* source :
       {"{\n  cudaFree(p);", "x = 1; cudaFree(p);", "if (p) cudaFree(p);", "} else cudaFree(p);",
        "for (int i = 0; i < n; i++)\n  cudaFree(p[i]);", "x = 1;  // why (\r\n\r\ncudaFree(p);"}) {
    EXPECT_TRUE(last_line_discards(source)) << source;
  }
}

TEST(CallText, AnyOtherUseMayLookAtIt) {
  for (const char* source :
       {";\nCHECK(cudaFree(p));", ";\ne = cudaFree(p);", ";\ncheck(\n  cudaFree(p));",
        ";\nreturn cudaFree(p);", ";\nif (cudaFree(p)) fail();",
        ";\nok = ok &&\n  cudaFree(p) == 0;", ";\n(void)cudaFree(p);", ";\nRELEASE(p);",
        ";\nmy_cudaFree(p);", ";\ncudaFree(p) == cudaSuccess || fail();"}) {
    EXPECT_FALSE(last_line_discards(source)) << source;
  }
}

TEST(CallText, NamesWhatIsAllocatedWhenThatIsPlain) {
  EXPECT_EQ(allocated_name("cudaMalloc(&d_a, n);", 1), "d_a");
  EXPECT_EQ(allocated_name("\nCHECK(cudaMalloc((void **) &(m.cells), n));", 2), "m.cells");
  EXPECT_EQ(allocated_name("cudaHostAlloc(reinterpret_cast<void**>(&h), n, 0);", 1), "h");
  EXPECT_EQ(allocated_name("checkCudaErrors(cudaMallocManaged(&x, n));", 1), "x");
  EXPECT_EQ(allocated_name("cudaMalloc(&p, n);\nreturn p;", 1), "");
  EXPECT_EQ(allocated_name("cudaMalloc(&d[i], n);", 1), "");
  EXPECT_EQ(allocated_name("cudaMalloc(pointer, n & 3);", 1), "");
  EXPECT_EQ(allocated_name("cudaMalloc(&a, n); cudaMalloc(&b, n);", 1), "");
  EXPECT_EQ(allocated_name("cudaMalloc(&a, n);", 7), "");
}

}  // namespace
}  // namespace cdplab::execute::host
