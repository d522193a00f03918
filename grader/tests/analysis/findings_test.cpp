/// @file
/// Each mistake beside its correct neighbour, under every schedule.

#include <gtest/gtest.h>

#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

struct Verdict {
  const char* name;
  unsigned blocks;
  unsigned threads;
  const char* body;
  const char* kinds;  ///< As probe::kinds_of gives them.
  const char* before = "";
};

#define STREAMS                                           \
  "cudaStream_t a, c; cudaEvent_t e;"                     \
  "cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);" \
  "cudaStreamCreateWithFlags(&c, cudaStreamNonBlocking);" \
  "cudaEventCreateWithFlags(&e, cudaEventDisableTiming);"

const Verdict kOrder[] = {
    {"WriteBeforeLaunch", 1, 1, "*p = 7; bump<<<1, 1>>>(p);", ""},
    {"WriteAfterLaunch", 1, 1, "bump<<<1, 1>>>(p); *p = 7;", "race"},
    {"BarrierDoesNotWaitForChild", 1, 1, "bump<<<1, 1>>>(p); __syncthreads(); p[1] = *p;", "race"},
    {"TailWaitsForParent", 1, 1, "bump<<<1, 1, TAIL>>>(p); *p = 7;", ""},
    {"TailWaitsForAllBlocks", 2, 40,
     "p[40 * b + t] = 1; if (b + t == 0) copy<<<1, 80, TAIL>>>(p + 80, p);", ""},
    {"TailWaitsForLaterChildren", 1, 1, "bump<<<1, 1, TAIL>>>(p); bump<<<1, 1, FORGET>>>(p);", ""},
    {"LaunchWithoutBarrier", 1, 64, "p[t] = 1; if (t == 63) copy<<<1, 64>>>(p + 64, p);", "race"},
    {"LaunchInOneWarpWithoutBarrier", 1, 8, "p[t] = 1; if (t == 0) copy<<<1, 8>>>(p + 8, p);",
     "race"},
    {"LaunchAfterBarrier", 1, 64,
     "p[t] = 1; __syncthreads(); if (t == 0) copy<<<1, 64>>>(p + 64, p);", ""},
    {"LaunchAfterWarpSync", 1, 32,
     "p[t] = 1; __syncwarp(); if (t == 0) copy<<<1, 32>>>(p + 32, p);", ""},
    {"WarpSyncReachesOneWarp", 1, 64,
     "p[t] = 1; __syncwarp(); if (t == 0) copy<<<1, 64>>>(p + 64, p);", "race"},
    {"BarrierReachesOneBlock", 2, 1,
     "p[b] = 1; __syncthreads(); if (b == 0) copy<<<1, 2>>>(p + 2, p);", "race"},
    {"ChildrenOfOneBlock", 1, 40, "bump<<<1, 1>>>(p);", ""},
    {"ChildrenOfTwoBlocks", 2, 1, "bump<<<1, 1>>>(p);", "race"},
    {"FireAndForget", 1, 1, "bump<<<1, 1, FORGET>>>(p); bump<<<1, 1, FORGET>>>(p);", "race"},
    {"PerThreadStreams", 1, 2, "bump<<<1, 1, 0, cudaStreamPerThread>>>(p);", "race"},
    {"StreamWaitsForGrandchildren", 1, 1, "relay<<<1, 1>>>(p); bump<<<1, 1>>>(p);", "",
     "__global__ void relay(int* p) { bump<<<1, 1, FORGET>>>(p); }"},
    {"ChildsTailDoesNotWaitForParent", 1, 1, "relay<<<1, 1>>>(p); *p = 7;", "race",
     "__global__ void relay(int* p) { bump<<<1, 1, TAIL>>>(p); }"},
    {"TwoNamedStreams", 1, 1, STREAMS "bump<<<1, 1, 0, a>>>(p); bump<<<1, 1, 0, c>>>(p);", "race"},
    {"EventJoinsStreams", 1, 1,
     STREAMS "bump<<<1, 1, 0, a>>>(p); cudaEventRecord(e, a); cudaStreamWaitEvent(c, e); bump<<<1, "
             "1, 0, c>>>(p);",
     ""},
    {"EventJoinsWhateverTheFlags", 1, 1,
     STREAMS "bump<<<1, 1, 0, a>>>(p); cudaEventRecord(e, a); cudaStreamWaitEvent(c, e, 1);"
             "bump<<<1, 1, 0, c>>>(p);",
     ""},
    {"EventRecordedTooEarly", 1, 1,
     STREAMS "cudaEventRecord(e, a); bump<<<1, 1, 0, a>>>(p); cudaStreamWaitEvent(c, e); bump<<<1, "
             "1, 0, c>>>(p);",
     "race"},
    {"FillInStreamOrder", 1, 1, "cudaMemsetAsync(p, 0, 8); bump<<<1, 1>>>(p);", ""},
    {"CopyIsNotDoneAtOnce", 1, 1, "cudaMemcpyAsync(p, p + 1, 4, cudaMemcpyDefault); p[2] = *p;",
     "race"},
    {"NeighbouringBytes", 1, 64, "reinterpret_cast<char*>(p)[t] = t;", ""},
    {"ByteInsideWord", 1, 2, "if (t == 0) *p = 1; else reinterpret_cast<char*>(p)[3] = 2;", "race"},
    {"WholeWarpsSideBySide", 2, 64, "p[3 + 64 * b + t] += 1;", ""},
    {"WholeWarpsOverlapByOne", 2, 64, "p[3 + 63 * b + t] += 1;", "race"},
    {"WholeWarpReadsItsNeighbours", 1, 32, "p[t] = 1; p[40 + t] = p[t + 1];", "race"},
    {"LanesWriteOneElement", 1, 2, "*p = t;", "race"},
    {"SameValue", 2, 40, "*p = 1;", "race?"},
    {"LostUpdate", 1, 2, "*p += 1;", "race"},
    {"SharedWithoutBarrier", 1, 64,
     "__shared__ int s[64]; s[t] = 0; __syncthreads(); s[t] = t; p[t] = s[63 - t];", "race"},
    {"SharedWithBarrier", 3, 64,
     "__shared__ int s[64]; s[t] = t; __syncthreads(); p[64 * b + t] = s[63 - t];", ""},
    {"ShuffleOrdersNoMemory", 1, 32, "p[t] = 1; __shfl_sync(~0u, t, 0); p[32 + t] = p[31 - t];",
     "race"},
    {"PartialBarrier", 1, 96,
     "if (t < 64) { p[t] = 1; asm volatile(\"bar.sync 1, 64;\"); p[64 + t] = p[63 - t]; }", ""},
    {"ProducersArriveAndExit", 1, 96,
     "p[t] = 1; if (t >= 32) { asm volatile(\"bar.arrive 1, 96;\"); return; }"
     "asm volatile(\"bar.sync 1, 96;\"); p[100 + t] = p[32 + t] + p[64 + t];",
     ""},
    {"Atomics", 3, 40, "atomicAdd(p, 1);", ""},
    {"AtomicAndPlainRead", 2, 1, "if (b == 0) atomicAdd(p, 1); else p[1] = *p;", "race"},
    {"BlockAtomicsInOneBlock", 1, 40, "atomicAdd_block(p, 1);", ""},
    {"BlockAtomicsInTwoBlocks", 2, 1, "atomicAdd_block(p, 1);", "race"},
    {"FencedTicket", 4, 1,
     "p[1 + b] = 1; __threadfence(); if (atomicAdd(p, 1) == 3) { __threadfence(); p[5] = p[1] + "
     "p[2] + p[3] + p[4]; }",
     ""},
    {"TicketWithoutSecondFence", 2, 1,
     "p[1 + b] = 1; __threadfence(); if (atomicAdd(p, 1) == 1) p[5] = p[1] + p[2];", "race"},
    {"TicketWithoutFirstFence", 2, 1,
     "p[1 + b] = 1; if (atomicAdd(p, 1) == 1) { __threadfence(); p[5] = p[1] + p[2]; }", "race"},
    {"TicketWithBlockFences", 2, 1,
     "p[1 + b] = 1; __threadfence_block(); if (atomicAdd(p, 1) == 1) { __threadfence_block(); p[5] "
     "= p[1] + p[2]; }",
     "race"},
    {"TicketTakenForTheBlock", 2, 40,
     "__shared__ bool last; p[1 + 40 * b + t] = 1; __threadfence(); __syncthreads();"
     "if (t == 0) last = atomicAdd(p, 1) == 1; __syncthreads();"
     "if (last) { __threadfence(); p[100 + t] = p[1 + t] + p[41 + t]; }",
     ""},
    {"LastTicketFreesTheCounter", 1, 1, "leave<<<3, 40>>>(new int(120));", "",
     "__global__ void leave(int* left) { __threadfence(); int n = atomicSub(left, 1); "
     "__threadfence(); if (n == 1) delete left; }"},
    {"LastTicketReadsTheCounter", 3, 1,
     "__threadfence(); if (atomicAdd(p, 1) == 2) { __threadfence(); p[1] = *p; }", ""},
    {"WriteBetweenFenceAndTicket", 2, 1,
     "__threadfence(); p[1 + b] = 1; if (atomicAdd(p, 1) == 1) { __threadfence(); p[5] = p[1] + "
     "p[2]; }",
     "race"},
    {"CounterReset", 3, 1, "if (atomicAdd(p, 1) == 2) *p = 0;", "race?"},
    {"SpinLock", 2, 40,
     "while (atomicCAS(p, 0, 1)) {} __threadfence(); p[1] += 1; __threadfence(); atomicExch(p, 0);",
     ""},
    {"SpinLockWithoutFences", 2, 1, "while (atomicCAS(p, 0, 1)) {} p[1] += 1; atomicExch(p, 0);",
     "race"},
    {"SpinOnAnotherLane", 1, 2,
     "volatile int* flag = p; if (t == 0) while (!*flag) {} else *flag = 1;", ""},
    {"SpinOnALaterBlock", 200, 64,
     "if (t == 0) { atomicAdd(p, 1); while (atomicAdd(p, 0) < 200) {} }", ""},
};

const Verdict kMisuse[] = {
    {"PastTheEnd", 1, 1, "p[256] = 1;", "out-of-bounds"},
    {"LastLanePastTheEnd", 1, 32, "p[225 + t] = 1;", "out-of-bounds"},
    {"LastLaneBeforeTheStart", 1, 32, "p[30 - t] = 1;", "out-of-bounds"},
    {"BeforeTheStart", 1, 1, "*p = p[-1];", "out-of-bounds"},
    {"UnsignedUnderflow", 1, 1, "p[threadIdx.x - 1] = 1;", "out-of-bounds"},
    {"Null", 1, 1, "*reinterpret_cast<int*>(size_t(*p)) = 1;", "out-of-bounds"},
    {"Wild", 1, 1, "*reinterpret_cast<int*>(0xdeadbeefdeadbee0) = 1;", "out-of-bounds"},
    {"PastSharedArray", 1, 5, "__shared__ int s[4], other[4]; if (t == 0) *other = 1; s[t] = 1;",
     "out-of-bounds"},
    {"PastLocalArray", 1, 1, "int a[4] = {}; a[*p + 100] = 1;", "out-of-bounds"},
    {"Misaligned", 1, 1, "*reinterpret_cast<int*>(reinterpret_cast<char*>(p) + 2) = 1;",
     "misaligned-address"},
    {"ConstantInChild", 1, 1, "copy<<<1, 1>>>(p, table);", "", "__constant__ int table[1] = {7};"},
    {"ConstantWritten", 1, 1, "bump<<<1, 1>>>(table);", "read-only-write",
     "__constant__ int table[1];"},
    {"LocalInChild", 1, 1, "int x = 1; copy<<<1, 1>>>(p, hide(&x));", "local-pointer",
     "__device__ int* hide(int* x) { return x; }"},
    {"SharedInChild", 1, 1, "__shared__ int x; x = 1; copy<<<1, 1>>>(p, &x);", "shared-pointer"},
    {"FreeInTail", 1, 1, "int* h = new int(1); bump<<<1, 1>>>(h); drop<<<1, 1, TAIL>>>(h);", "",
     "__global__ void drop(int* h) { delete h; }"},
    {"FreeAfterLaunch", 1, 1, "int* h = new int(1); bump<<<1, 1>>>(h); delete h;",
     "use-after-free"},
    {"FreeTwice", 1, 1, "void* h = malloc(4); free(h); free(h);", "invalid-free"},
    {"FreeHostsArray", 1, 1, "free(p);", "invalid-free"},
    {"Leak", 1, 1, "*p = malloc(4) != nullptr;", "heap-leak?"},
    {"HeapFull", 1, 1, "free(malloc(9 << 20));", "heap-exhausted"},
    {"HeapAskedForEver", 4, 256, "while (malloc(9 << 20) == nullptr) {}",
     "deadlock heap-exhausted"},
    {"UnsetVariable", 1, 2, "int x; if (t == 0) x = 1; p[t] += x;", "uninitialized-read"},
    {"UnsetSharedInBranch", 1, 1, "__shared__ int s; if (s) *p = 1;", "uninitialized-read"},
    {"UnsetHeapPrinted", 1, 1, "int* h = new int; printf(\"%d\", *h); delete h;",
     "uninitialized-read"},
    {"UnsetCopiedThenUsed", 1, 1, "__shared__ int s; *p = s; bump<<<1, 1>>>(p);",
     "uninitialized-read"},
    {"UnsetCounter", 1, 1, "__shared__ int s; atomicAdd(&s, 1);", "uninitialized-read"},
    {"ExchangeInitialises", 1, 1, "__shared__ int s; atomicExch(&s, 1); *p = s + 1;", ""},
    {"PaddingCopied", 1, 1, "S s; s.c = 1; s.d = 2; take<<<1, 1>>>(s, p);", "",
     "struct S { char c; double d; int unused; }; __global__ void take(S s, int* p) { S u = s; *p "
     "= u.c + u.d; }"},
    {"BitFields", 1, 1, "__shared__ F f; f.low = 3; *p = f.low + 1;", "",
     "struct F { unsigned low : 3, high : 9; };"},
    {"UnsetBitField", 1, 1, "__shared__ F f; f.low = 3; *p = f.high + 1;", "uninitialized-read",
     "struct F { unsigned low : 3, high : 9; };"},
    {"NoBlocks", 1, 1, "bump<<<*p, 1>>>(p);", "launch-failed"},
    {"PoolFull", 1, 1, "for (int i = 0; i < 2049; ++i) bump<<<1, 1, TAIL>>>(p);", "launch-failed"},
    {"PoolJustFits", 1, 1, "for (int i = 0; i < 2048; ++i) bump<<<1, 1, TAIL>>>(p);", ""},
    {"TailChainReturnsItsSlots", 1, 1, "if (++*p < 5000) probe<<<1, 1, TAIL>>>(p);", ""},
    {"RunawayLaunches", 1, 1, "probe<<<1, 1>>>(p);", "launch-failed"},
    {"RunawayTails", 1, 1, "probe<<<1, 1, TAIL>>>(p);", "work-limit"},
    {"RunawayCalls", 1, 1, "*p = down(*p);", "stack-overflow stack-overflow?",
     "__device__ int down(int n) { return down(n + 1) + down(n); }"},
    {"EventInTailStream", 1, 1, STREAMS "cudaEventRecord(e, cudaStreamTailLaunch);",
     "invalid-stream"},
    {"RefusalThatIsRead", 1, 1, STREAMS "*p = cudaEventRecord(e, cudaStreamTailLaunch);",
     "invalid-stream?"},
    {"ParentsStream", 1, 1, STREAMS "use<<<1, 1>>>(p, a);", "invalid-stream",
     "__global__ void use(int* p, cudaStream_t s) { bump<<<1, 1, 0, s>>>(p); }"},
    {"DestroyedStream", 1, 1, STREAMS "cudaStreamDestroy(a); bump<<<1, 1, 0, a>>>(p);",
     "invalid-stream"},
    {"ReturnBeforeBarrier", 1, 64,
     "p[t] = 1; if (t > 40) return; __syncthreads(); p[64 + t] = p[63];", "barrier-divergence?"},
    {"TwoBarriers", 1, 64, "if (t < 32) __syncthreads();\n else __syncthreads();",
     "barrier-divergence"},
    {"HelpersBarrierFromBothArms", 1, 64, "if (t < 32) meet();\n else meet();",
     "barrier-divergence", "__device__ void meet() { __syncthreads(); }"},
    {"HelpersBarrierAfterBothArms", 1, 64, "if (t < 9) p[t] = 1;\n else p[t] = 2; meet(); meet();",
     "", "__device__ void meet() { __syncthreads(); }"},
    {"HelpersBarrierFromBothArmsOfOneStatement", 1, 64, "p[t] = t % 2 ? meet() : 2 * meet();",
     "barrier-divergence", "__device__ int meet() { __syncthreads(); return 1; }"},
    {"WarpSyncOfWhoeverIsThere", 1, 32,
     "p[t] = 1; __syncwarp(__activemask()); p[32 + t] = p[t ^ 1];", "barrier-divergence? race"},
    {"WarpSyncOfWhoeverIsThereByName", 1, 32,
     "p[t] = 1; unsigned all = __activemask(); __syncwarp(all); p[32 + t] = p[t ^ 1];",
     "barrier-divergence? race"},
    {"WarpSyncWithALeaderFromTheMask", 1, 32,
     "unsigned all = __activemask(); int first = __ffs(all) - 1; if (t == first) p[t] = 1;"
     "__syncwarp(all); p[32 + t] = p[first];",
     ""},
    {"PastOneOfSeveralHugeLocalArrays", 1, 1,
     "int a[20000], c[20000], d[20000]; a[*p] = d[*p] = 0; c[*p + 20000] = 1;", "out-of-bounds"},
    {"EndsOfSeveralHugeLocalArrays", 1, 1,
     "int a[20000], c[20000]; a[*p + 19999] = c[*p] = c[*p + 19999] = 1; *p = a[*p + 19999];", ""},
    {"Alloca", 1, 40,
     "int* a = (int*)alloca(4 * t + 4); int* c = (int*)alloca(4); *c = 2; a[t] = 1;"
     "assert(a[t] + *c == 3);",
     ""},
    {"PastAlloca", 1, 2, "int* a = (int*)alloca(4 * t + 4); a[1] = 1;", "out-of-bounds"},
    {"IntoTheNextLocalArray", 1, 1, "int a[2] = {}, c[2] = {}; a[*p + 2] = 1; *p = c[*p];",
     "out-of-bounds"},
    {"IntoThePreviousLocalArray", 1, 1, "int a[2] = {}, c[2] = {}; *p = a[*p] + c[*p - 1];",
     "out-of-bounds"},
    {"CallersLocalArrayOverrun", 1, 1, "int a[2], c[2]; fill(c, 2); fill(a, 3);", "out-of-bounds",
     "__device__ void fill(int* to, int n) { while (n > 0) to[--n] = 0; }"},
    {"BackFromTheEndOfALocalArray", 1, 1,
     "int a[2] = {}, c[2] = {}; int* end = a + 2; *p = end[*p - 1] + c[*p];", ""},
    {"LocalStructAndItsArray", 1, 1,
     "S s; int* in = s.in; s.first = in[*p] = in[1] = s.last = 1; S u; memcpy(&u, &s, sizeof s); "
     "*p = u.in[p[1]] + int(in - &s.first);",
     "", "struct S { int first, in[2], last; };"},
    {"WarpSyncAgainstBarrier", 1, 32, "if (t < 16) __syncwarp();\n __syncthreads();",
     "barrier-divergence"},
    {"WaitForTail", 1, 1, "bump<<<1, 1, TAIL>>>(p); while (atomicAdd(p, 0) == 0) {}", "deadlock"},
    {"WaitForTailAndCount", 1, 1,
     "bump<<<1, 1, TAIL>>>(p); for (int n = 0; atomicAdd(p, 0) == 0; ++n) {}", "deadlock"},
    {"LoopWithoutChange", 1, 40, "for (int i = 0; i < 5;) p[t] = i;", "deadlock"},
    {"EndlessCounting", 1, 1, "for (;;) ++*p;", "work-limit"},
    {"EndlessFences", 1, 32, "for (long long i = 1; i > 0; ++i) __threadfence();", "work-limit"},
    {"WaitForTime", 1, 1, "for (long long start = clock64(); clock64() - start < 2000000;) {}", ""},
    {"OutputFlood", 1, 32, "for (;;) printf(\"%9999d\", t);", "work-limit"},
    {"PrecisionFromAnArgument", 1, 1, "printf(\"%.*s\", 2, \"abc\");", "invalid-call?"},
    {"Assertion", 1, 2, "assert(t == 0);", "assert-failed"},
    {"UnknownInstruction", 1, 1, "asm volatile(\"brkpt;\");", "unsupported"},
    {"UnknownInstructionNotReached", 1, 1, "if (*p) asm volatile(\"brkpt;\");", ""},
};

class Findings : public testing::TestWithParam<Verdict> {};

TEST_P(Findings, AreTheSameUnderEverySchedule) {
  const Verdict& row = GetParam();
  const probe::Kernel kernel(row.body, row.before);
  Job job = kernel.job({row.blocks}, {row.threads});
  job.work_limits = {.steps = 2'000'000, .grids = 6000};
  for (const std::string& schedule : sim::standard_schedules()) {
    EXPECT_EQ(probe::kinds_of(kernel.run(job, schedule)), row.kinds) << schedule;
  }
}

const auto kRowName = [](const auto& row) { return std::string(row.param.name); };
INSTANTIATE_TEST_SUITE_P(Order, Findings, testing::ValuesIn(kOrder), kRowName);
INSTANTIATE_TEST_SUITE_P(Misuse, Findings, testing::ValuesIn(kMisuse), kRowName);

}  // namespace
}  // namespace cdplab
