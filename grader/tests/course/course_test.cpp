#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "course/generator.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::course {
namespace {

using scratch::ScratchCourse;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct Mistake {
  const char* name;
  const char* right;
  const char* wrong;
  int line;
  const char* cause;
};

const Mistake kMistakes[] = {
    {"Syntax", "\"Add one\"", "\"Add one", 2, "string"},
    {"NewerFormat", "format = 1", "format = 2", 1, "update cdplab"},
    {"NoFormat", "format = 1", "", 1, "start the file with `format = 1`"},
    {"MisspeltKey", "threads = 1", "thread = 1", 18, "unknown key `thread`"},
    {"WrongType", "\"Add one\"", "7", 2, "`title` must be a text"},
    {"UnknownParameterType", "int* out", "Node* out", 6, "\"Node* out\" is not a parameter"},
    {"MissingArgument", "arguments.n = 3", "", 17, "no value for `n`"},
    {"UnknownArgument", "arguments.n = 3", "arguments.m = 3", 19, "unknown key `m`"},
    {"FractionForInt", "[4, 5, 6]", "[4, 5.5]", 20, "5.5 does not fit `const int* in`"},
    {"TooLargeForInt", "n = 3", "n = 2147483648", 19, "does not fit `int n`"},
    {"ListForScalar", "n = 3", "n = [1, 2]", 19, "takes one number"},
    {"UnknownGenerator", "\"uninitialized\"", "\"zeros\"", 21, "no generator \"zeros\""},
    {"TooManyThreads", "threads = 1", "threads = [64, 32]", 18, "at most 1024 threads"},
    {"CaseNamedTwice", "\"none\"", "\"three\"", 24, "already a case named"},
    {"UnknownHintTrigger", "text = ", "when = [\"races\"]\ntext = ", 28, "\"races\" is neither"},
    {"UnknownPicture", "[[hint]]", "[view]\nkind = 'pie'\n[[hint]]", 28, "ranges"},
    {"PictureOfAScalar", "[[hint]]", "[view]\nkind = 'ranges'\narray = 'n'\n[[hint]]", 29,
     "no pointer parameter `n`"},
    {"PictureOfPlainNumbers", "[[hint]]", "[view]\nkind = 'cells'\npoints = 'in'\n[[hint]]", 29,
     "need a member `x`"},
    {"MissingHeader", "name = \"add\"", "name = \"add\"\nheaders = [\"a.h\"]", 6,
     "no file \"a.h\""},
    {"UnknownCriterion", "[kernel]", "weights.style = 1\n[kernel]", 4, "unknown key `style`"},
};

class ManifestMistake : public testing::TestWithParam<Mistake> {};

TEST_P(ManifestMistake, IsReportedWithLineAndCause) {
  const ScratchCourse course;
  course.edit_manifest(GetParam().right, GetParam().wrong);
  EXPECT_THAT([&] { return course.lab(); },
              ThrowsMessage<InputError>(
                  AllOf(HasSubstr("lab.toml:" + std::to_string(GetParam().line) + ": "),
                        HasSubstr(GetParam().cause))));
}

INSTANTIATE_TEST_SUITE_P(Labs, ManifestMistake, testing::ValuesIn(kMistakes),
                         [](const auto& row) { return row.param.name; });

TEST(Course, TakesOnlyAPointerToConstAsReadOnly) {
  const ScratchCourse course;
  course.edit_manifest("const int* in", "int const* in");
  course.edit_manifest("int* out", "int* const out");
  const Lab lab = course.lab();
  EXPECT_TRUE(lab.parameter("in")->is_read_only);
  EXPECT_FALSE(lab.parameter("out")->is_read_only);
  EXPECT_EQ(lab.parameter("out")->spelling, "int*");
}

TEST(Course, TurnsACaseIntoAJob) {
  const Lab lab = ScratchCourse().lab();
  ASSERT_EQ(lab.cases.size(), 3);
  const Job& job = lab.cases[0].job;
  EXPECT_THAT(job.arrays[0].bytes, ElementsAre(4, 0, 0, 0, 5, 0, 0, 0, 6, 0, 0, 0));
  EXPECT_FALSE(job.arrays[1].initialized);
  EXPECT_EQ(lab.scalar(lab.cases[0], "n"), 3);
  EXPECT_TRUE(lab.parameters[0].is_read_only);
  EXPECT_TRUE(lab.cases[2].hidden);
}

TEST(Course, FindsALabByNameFolderNumberOrPath) {
  const ScratchCourse scratch;
  const Course course({.root = scratch.root()});
  for (const char* name : {"add", "01_add", "1", "01", "labs/01_add/", "labs/01_add/add.cu"}) {
    EXPECT_EQ(course.find(name).name, "add") << name;
  }
  EXPECT_THAT([&] { return course.find("2"); }, ThrowsMessage<InputError>(HasSubstr("01_add")));
}

TEST(Course, AByteOrderMarkAndCarriageReturnsMakeNoOtherLab) {
  const ScratchCourse course;
  const std::string hash = course.lab().hash;
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : std::string_view(scratch::kScratchManifest)) {
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  course.write("labs/01_add/lab.toml", saved);
  EXPECT_EQ(course.lab().hash, hash);
}

TEST(Course, TheSeedChangesOnlyHiddenCases) {
  const ScratchCourse course;
  course.edit_manifest("[4, 5, 6]", "{ use = \"random\", count = 3, min = 0, max = 99999 }");
  const Lab before = course.lab();
  course.write("course.toml", "format = 1\nseed = \"autumn\"\n");
  const Lab after = course.lab();
  EXPECT_EQ(after.cases[0].job.arrays[0].bytes, before.cases[0].job.arrays[0].bytes);
  EXPECT_NE(after.cases[2].job.arrays[0].bytes, before.cases[2].job.arrays[0].bytes);
  EXPECT_EQ(after.contract_hash, before.contract_hash);
  EXPECT_NE(after.hash, before.hash);
}

TEST(Course, TheHashFollowsWhatDecidesAMark) {
  const ScratchCourse course;
  std::string hash = course.lab().hash;
  const auto changed = [&] { return std::exchange(hash, course.lab().hash) != course.lab().hash; };
  course.write("labs/01_add/add.cu", "// A student's work.\n");
  EXPECT_FALSE(changed());
  course.write("solutions/01_add/add.cu", "// Another solution.\n");
  EXPECT_TRUE(changed());
  course.write("solutions/01_add/cases.toml", "format = 1\n");
  EXPECT_TRUE(changed());
  course.write("course.toml", "format = 1\nweights.safety = 1\n");
  EXPECT_TRUE(changed());
}

TEST(Course, ALabsOwnMarksGoOverTheCourses) {
  const ScratchCourse course;
  course.write("course.toml",
               "format = 1\npoints = 20\nweights = { result = 5, safety = 6 }\n"
               "[labs.add]\nweights.safety = 7\n");
  const Lab lab = course.lab();
  EXPECT_EQ(lab.points, 20);
  EXPECT_THAT(lab.weights,
              ElementsAre(testing::FieldsAre("result", 5), testing::FieldsAre("launches", 30),
                          testing::FieldsAre("safety", 7)));
}

TEST(Course, APrivateFolderAddsLabsAndOverridesSingleFiles) {
  const ScratchCourse shared;
  const TemporaryFolder own;
  write_file(own.path() / "labs/02_more/lab.toml", scratch::kScratchManifest);
  write_file(own.path() / "solutions/01_add/cases.toml",
             scratch::replaced(scratch::kScratchHiddenCases, "secret", "ours"));
  const Course course({.root = shared.root(), .private_folder = own.path()});
  EXPECT_EQ(course.load("2").name, "more");
  EXPECT_EQ(course.load("add").cases.back().name, "ours");
  EXPECT_EQ(course.load("add").solution, scratch::kScratchSolution);
}

Generated generated(const std::string& settings) {
  Random random("seed");
  const FileFinder no_files = [](const std::string&) { return std::nullopt; };
  return generate(Settings::parse(settings, "case"), {random, no_files});
}

TEST(Generators, AListedGraphBecomesOffsetsAndEdges) {
  const Generated graph = generated("use = 'graph'\nroot = 2\nneighbours = [[2, 1], [], [0]]");
  EXPECT_THAT(graph.at("offsets").numbers, ElementsAre(0, 2, 2, 3));
  EXPECT_THAT(graph.at("edges").numbers, ElementsAre(2, 1, 0));
  EXPECT_THAT(graph.at("node").numbers, ElementsAre(2));
  EXPECT_THROW(generated("use = 'graph'\nneighbours = [[1]]"), InputError);
}

TEST(Generators, AShuffledPathStillRunsFromItsRootThroughEveryNode) {
  const Generated graph = generated("use = 'graph'\nshape = 'path'\nnodes = 30\nshuffle = true");
  const std::vector<double>& offsets = graph.at("offsets").numbers;
  auto node = std::size_t(graph.at("node").numbers[0]);
  int length = 1;
  for (; length <= 30 && offsets[node] < offsets[node + 1]; ++length) {
    node = std::size_t(graph.at("edges").numbers[std::size_t(offsets[node])]);
  }
  EXPECT_EQ(length, 30);
}

TEST(Generators, RandomIncludesBothEnds) {
  const std::vector<double> numbers =
      generated("use = 'random'\ncount = 200\nmin = -2\nmax = 2\norder = 'descending'")
          .at(kOnlyOutput)
          .numbers;
  EXPECT_EQ(numbers.front(), 2);
  EXPECT_EQ(numbers.back(), -2);
}

TEST(NumberType, ReadsBackWhatItEncodes) {
  for (const auto& [name, value, text] :
       {std::tuple("short", -3.0, "-3"), std::tuple("unsigned char", 255.0, "255"),
        std::tuple("float", 0.1, "0.1"), std::tuple("long long", -5e15, "-5000000000000000")}) {
    const NumberType type = number_type_named(name).value();
    EXPECT_EQ(type.text_of(type.bits_for(value)), text);
  }
}

}  // namespace
}  // namespace cdplab::course
