#include "base/output.hpp"

#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace cdplab {
namespace {

namespace fs = std::filesystem;

class Output : public testing::Test {
 protected:
  static bool is_ours(std::string_view text) { return text.starts_with("ours"); }
  static bool any_file(const fs::path& /*file*/) { return true; }
  [[nodiscard]] fs::path at(const char* name) const { return scratch_.path() / name; }
  [[nodiscard]] OutputFolder folder(const InputPaths& inputs = {}) const {
    return {at("out"), "list", inputs};
  }

 private:
  TemporaryFolder scratch_;
};

TEST_F(Output, AFileReplacesOnlyItsOwnKindOrNothing) {
  write_file(at("empty"), "");
  write_file(at("earlier"), "ours 1");
  write_file(at("notes"), "mine");
  fs::create_symlink(at("earlier"), at("link"));
  fs::create_symlink(at("nowhere"), at("dangling"));
  for (const char* name : {"new", "empty", "earlier", "link"}) {
    OutputFile(at(name), is_ours).write("ours 2");
    EXPECT_EQ(read_file(at(name)), "ours 2");
  }
  EXPECT_TRUE(is_symlink(at("link")));
  for (const char* name : {"notes", "dangling", "."}) {
    EXPECT_THROW(OutputFile(at(name), is_ours), InputError) << name;
  }
  EXPECT_NO_THROW(OutputFile("/dev/null", is_ours).write("ours"));
}

TEST_F(Output, AnInputIsKeptUnderAnyOfItsNames) {
  write_file(at("in/earlier"), "ours");
  fs::create_hard_link(at("in/earlier"), at("twin"));
  fs::create_symlink(at("in"), at("link"));
  for (const char* input : {"twin", "link/earlier", "in/../in/earlier", "link"}) {
    EXPECT_THROW(OutputFile(at("in/earlier"), is_ours, {at(input)}), InputError) << input;
  }
  EXPECT_NO_THROW(OutputFile(at("in/earlier"), is_ours, {at("in/early"), ""}));
}

TEST_F(Output, AFileThatAppearsMeanwhileIsKept) {
  const OutputFile file(at("report"), is_ours);
  write_file(at("report"), "the program's");
  EXPECT_THROW(file.write("ours"), InputError);
}

TEST_F(Output, NumberedFilesTakeAFreeName) {
  write_file(at("a_1.cu"), "mine");
  EXPECT_EQ(write_numbered(at("a_"), ".cu", "first"), at("a_2.cu"));
  EXPECT_EQ(write_numbered(at("a_"), ".cu", "second"), at("a_3.cu"));
  EXPECT_EQ(write_numbered(at("a_"), ".cu", "first"), at("a_2.cu"));
}

TEST_F(Output, AFolderTellsItsFilesFromEditedOnesAndTheUsers) {
  OutputFolder first = folder();
  for (const char* name : {"again", "edited", "a/stale", "b/stale", "input"})
    first.write(name, "1");
  write_file(at("out/edited"), "1, and a note");
  write_file(at("out/b/note"), "mine");

  OutputFolder second = folder({at("out/input"), at(".")});
  for (const char* name : {"edited", "b/note", "input"}) {
    EXPECT_THROW(second.claim(name), InputError) << name;
  }
  second.write("again", "2");
  second.remove_unclaimed(any_file);
  for (const char* name : {"out/a", "out/b/stale"}) EXPECT_FALSE(exists(at(name))) << name;
  for (const char* name : {"out/edited", "out/b/note", "out/input"}) {
    EXPECT_TRUE(exists(at(name))) << name;
  }
  EXPECT_NO_THROW(folder().write("again", "3"));
}

}  // namespace
}  // namespace cdplab
