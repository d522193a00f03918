#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::course {
namespace {

class Catalog : public testing::Test {
 protected:
  Catalog() {
    for (const char* folder : {"labs/f1_first", "labs/13_tree", "own/labs/13_scan"}) add(folder);
  }
  void add(const std::string& folder) {
    course_.write(folder + "/lab.toml", scratch::kScratchManifest);
  }
  Course open(const std::string& course_file = "") {
    course_.write("own/course.toml", "format = 1\n" + course_file);
    return Course({.root = course_.root(), .private_folder = course_.root() / "own"});
  }
  static std::string folders(const Course& course) {
    std::string text;
    for (const LabName& lab : course.names()) text += lab.folder + " ";
    return text;
  }

 private:
  scratch::ScratchCourse course_;
};

TEST_F(Catalog, NumberedLabsComeFirstAndAPrivateOneKeepsItsNumber) {
  const Course course = open();
  EXPECT_EQ(folders(course), "01_add 13_scan 13_tree f1_first ");
  EXPECT_EQ(course.find("1").name, "add");
  EXPECT_EQ(course.find("f1").name, "first");
  EXPECT_EQ(course.find("13").name, "scan");
}

TEST_F(Catalog, APrivateLabKeepsItsName) {
  add("own/labs/14_first");
  EXPECT_EQ(folders(open()), "01_add 13_scan 13_tree 14_first ");
}

TEST_F(Catalog, TracksOrderLabsAndLeaveTheRestOut) {
  const Course course =
      open("[[track]]\nname = 'A'\nlabs = ['f1', 'scan']\n[[track]]\nname = 'B'\nlabs = [1]");
  EXPECT_EQ(folders(course), "f1_first 13_scan 01_add ");
  EXPECT_EQ(course.load("1").track, "B");
  EXPECT_THROW(std::ignore = course.find("tree"), InputError);
}

TEST_F(Catalog, AMistakeInATrackIsToldAtItsLine) {
  EXPECT_THAT(
      [&] { open("[[track]]\nlabs = ['sacn']"); },
      testing::ThrowsMessage<InputError>(testing::HasSubstr(":3: there is no lab \"sacn\"")));
  EXPECT_THROW(open("[[track]]\nlabs = ['add', 1]"), InputError);
}

}  // namespace
}  // namespace cdplab::course
