#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "course/cases.hpp"

namespace cdplab::course {
namespace {

std::vector<Kind> allowed_by(const std::string& line) {
  return read_case(Settings::parse("name = 'wide'\n" + line, "lab.toml"), {}, {}, "", {}).allowed;
}

TEST(CaseAllow, TakesOnlyFailuresThatAProgramCanSurvive) {
  EXPECT_THAT(allowed_by(""), testing::IsEmpty());
  EXPECT_THAT(allowed_by("allow = ['launch-failed', 'heap-exhausted']"),
              testing::ElementsAre(Kind::kLaunchFailed, Kind::kHeapExhausted));
  for (const char* line : {"allow = ['race']", "allow = ['launch_failed']"}) {
    EXPECT_THAT([&] { return allowed_by(line); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("lab.toml:2")));
  }
}

}  // namespace
}  // namespace cdplab::course
