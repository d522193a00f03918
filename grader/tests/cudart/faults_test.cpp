// Each mistake is found at a marked line, and its correct twin is not accused.

#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <sstream>

#include "base/files.hpp"
#include "tests/cudart/runner.hpp"

namespace cdplab::cudart::test {
namespace {

using testing::HasSubstr;

struct Fault {
  std::string file;
  std::string scenario;
  std::string kinds;  ///< Such as `race|use-after-free`, if either will do.
  Severity severity = Severity::kError;
  std::vector<int> lines;
};

void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.file << ' ' << fault.scenario; }

// A mark is `FAULT: kind` in a program with one mistake, and else `FAULT scenarios: kind severity`.
std::vector<Fault> faults_in(const std::vector<std::string>& files) {
  std::map<std::pair<std::string, std::string>, Fault> faults;
  for (const std::string& file : files) {
    std::istringstream text(read_file(kPrograms / file));
    std::string line;
    for (int number = 1; std::getline(text, line); ++number) {
      const std::size_t mark = line.find("// FAULT");
      if (mark == std::string::npos) continue;
      const std::size_t colon = line.find(':', mark);
      std::istringstream scenarios(line.substr(mark + 8, colon - mark - 8));
      std::string scenario;
      std::string kind;
      std::istringstream(line.substr(colon + 1)) >> kind;
      scenarios >> scenario;
      do {
        Fault& fault = faults.insert({{file, scenario}, {file, scenario}}).first->second;
        fault.kinds = kind;
        if (line.ends_with("warning") || kind.starts_with("printf") || kind == "heap-exhausted")
          fault.severity = Severity::kWarning;
        fault.lines.push_back(number);
      } while (scenarios >> scenario);
    }
  }
  std::vector<Fault> all;
  all.reserve(faults.size());
  for (const auto& [key, fault] : faults) all.push_back(fault);
  return all;
}

void expect_found(const Fault& fault, const Ran& ran) {
  bool is_found = false;
  std::istringstream kinds(fault.kinds);
  for (std::string kind; std::getline(kinds, kind, '|');) {
    for (const int line : fault.lines) {
      for (const Finding& finding : ran.found(kind_named(kind).value(), fault.file, line)) {
        is_found |= finding.severity == fault.severity;
      }
    }
  }
  EXPECT_TRUE(is_found) << ran.err;
  EXPECT_EQ(has_error(ran.findings), fault.severity == Severity::kError) << ran.err;
  EXPECT_TRUE(ran.status != 0 || fault.severity == Severity::kWarning);
}

const auto kByFault = [](const auto& row) {
  return test_name(row.param.file + row.param.scenario);
};

class BadProgram : public testing::TestWithParam<Fault> {};

TEST_P(BadProgram, GetsItsFinding) { expect_found(GetParam(), cdplab_run({GetParam().file})); }

INSTANTIATE_TEST_SUITE_P(Faults, BadProgram,
                         testing::ValuesIn(faults_in(programs_in("faults", ".cu"))), kByFault);

class GoodProgram : public testing::TestWithParam<std::string> {};

TEST_P(GoodProgram, IsNotAccused) {
  for (const char* schedule : {"children-last", "children-first", "random:1"}) {
    const Ran ran = cdplab_run({GetParam(), "--schedule", schedule});
    EXPECT_THAT(ran.out, testing::EndsWith("ok\n")) << schedule;
    EXPECT_EQ(ran.status, 0) << ran.err;
  }
}

INSTANTIATE_TEST_SUITE_P(Faults, GoodProgram, testing::ValuesIn(programs_in("faults", ".good.cu")),
                         [](const auto& row) { return test_name(row.param); });

class Scenario : public testing::TestWithParam<Fault> {};

TEST_P(Scenario, IsFoundOnlyInItsWrongForm) {
  const Fault& fault = GetParam();
  expect_found(fault, cdplab_run({fault.file, "--", fault.scenario, "wrong"}));
  const Ran twin = cdplab_run({fault.file, "--", fault.scenario});
  EXPECT_EQ(twin.status, 0);
  EXPECT_EQ(twin.err, "");
}

INSTANTIATE_TEST_SUITE_P(Mistakes, Scenario,
                         testing::ValuesIn(faults_in(programs_in("mistakes", ".cu"))), kByFault);

TEST(Idioms, AreNotAccused) {
  for (const char* name :
       {"aggregated_atomics", "memcpy_async", "library_barrier", "host_loop_until_quiet", "padding",
        "managed_structure", "host_polls", "host_answers_between_queries", "many_launches",
        "file_io_beside_a_kernel"}) {
    const Ran ran = cdplab_run({"mistakes/idioms.cu", "--", name});
    EXPECT_EQ(ran.err, "") << name;
    EXPECT_EQ(ran.status, 0) << name;
  }
}

TEST(Idioms, AFenceOnlyOnTheWritersSideIsAWarning) {
  const Ran ran = cdplab_run({"mistakes/idioms.cu", "--", "last_block"});
  EXPECT_THAT(ran.found(Kind::kRace), testing::Not(testing::IsEmpty()));
  EXPECT_THAT(ran.err, HasSubstr("call __threadfence() after the atomic"));
  EXPECT_EQ(ran.status, 0);
}

TEST(Idioms, TheOldVolatileWarpSumIsARace) {
  const Ran ran = cdplab_run({"mistakes/idioms.cu", "--", "volatile_warp"});
  EXPECT_THAT(ran.err, HasSubstr("__syncwarp()"));
  EXPECT_EQ(ran.status, 1);
}

TEST(Idioms, AKernelThatMayBeWaitingForTheHostIsNotJudged) {
  const Ran ran = cdplab_run({"mistakes/idioms.cu", "--", "host_answers_late"});
  EXPECT_THAT(ran.found(Kind::kDeadlock), testing::IsEmpty());
  EXPECT_EQ(ran.found(Kind::kUnsupported).size(), 1) << ran.err;
  EXPECT_EQ(ran.status, 3);
}

Ran host_scenario(const std::string& name) {
  return cdplab_run({"mistakes/host.cu", "--", name, "wrong"});
}

TEST(HostMistakes, UseTheProgramsNames) {
  EXPECT_THAT(host_scenario("copy_too_long").err,
              HasSubstr("writes 32 bytes at byte 0 of d_values, which has 8"));
}

TEST(HostMistakes, ADevicePointerOnTheHostIsExplained) {
  const Ran ran = host_scenario("host_follows_device_pointer");
  EXPECT_THAT(ran.err, HasSubstr("which is device memory"));
  EXPECT_EQ(ran.status, 128 + SIGSEGV);
}

TEST(HostMistakes, AHostPointerInAKernelIsExplained) {
  for (const char* name : {"kernel_given_host_heap", "kernel_given_host_variable"}) {
    EXPECT_THAT(host_scenario(name).err, HasSubstr("a pointer to the host's memory")) << name;
  }
}

TEST(HostMistakes, AnUnsupportedCallIsNamedAndNotJudged) {
  const Ran ran = host_scenario("texture");
  EXPECT_THAT(ran.err, HasSubstr("does not support cudaCreateTextureObject"));
  EXPECT_EQ(ran.status, 3);
}

TEST(HostRuntime, AManagedVariableIsSharedAndStartsAfreshAfterAReset) {
  EXPECT_EQ(host_scenario("managed_variable").out, "16 5\n");
}

TEST(HostRuntime, WorkRunsForAHostThatWaitsWithoutACall) {
  EXPECT_EQ(host_scenario("woken_by_callback").out, "woken\n");
}

}  // namespace
}  // namespace cdplab::cudart::test
