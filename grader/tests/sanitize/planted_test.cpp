// Proves that a sanitized build reports a bug wherever it happens, even where a crash is survived.
#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/process.hpp"

namespace cdplab {
namespace {

using testing::HasSubstr;

const std::filesystem::path kBuilt = std::filesystem::canonical("/proc/self/exe").parent_path();

class Planted : public testing::Test {
 protected:
  /// In a log of its own, so that the planted bug does not fail the whole run.
  std::string reports_of(std::vector<std::string> argv, const std::string& sandbox = "") {
    const std::filesystem::path log = folder_.path() / "log";
    (void)run_program(
        {.argv = std::move(argv),
         .folder = folder_.path(),
         .environment = {{"CDPLAB_SANITIZER_LOG", log}, {"CDPLAB_SANDBOX", sandbox}}});
    std::string text = read_file(log);
    std::erase(text, '\0');
    std::filesystem::remove(log);
    return text;
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(Planted, BugsInASandboxedWorkerAreLogged) {
  const std::string planted = kBuilt / "sanitize/planted";
  for (const char* sandbox : {"landlock", "user"}) {
    SCOPED_TRACE(sandbox);
    EXPECT_EQ(reports_of({planted, "none"}, sandbox), "");
    EXPECT_THAT(reports_of({planted, "overflow"}, sandbox), HasSubstr("heap-buffer-overflow"));
    EXPECT_THAT(reports_of({planted, "undefined"}, sandbox), HasSubstr("signed integer overflow"));
  }
}

TEST_F(Planted, ALeakIsLogged) {
  EXPECT_THAT(reports_of({kBuilt / "sanitize/planted", "leak"}), HasSubstr("LeakSanitizer"));
}

}  // namespace
}  // namespace cdplab
