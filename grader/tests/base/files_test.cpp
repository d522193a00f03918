#include "base/files.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <fstream>

namespace cdplab {
namespace {

TEST(WriteFile, WritesIntoAPipeAndLeavesItAPipe) {
  const TemporaryFolder folder;
  const std::filesystem::path pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  std::fstream ends(pipe);  // Both ways, so that opening it waits for nobody.
  write_file(pipe, "through\n");
  ASSERT_TRUE(is_fifo(pipe));
  std::string line;
  std::getline(ends, line);
  EXPECT_EQ(line, "through");
}

}  // namespace
}  // namespace cdplab
