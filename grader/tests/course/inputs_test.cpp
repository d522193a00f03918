#include <gmock/gmock.h>

#include <array>
#include <cstring>

#include "base/errors.hpp"
#include "course/data_file.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Inputs : public testing::Test {
 protected:
  /// A lab with one case.
  Lab lab_with(const std::string& entry, const std::string& arguments) {
    course_.write("solutions/01_add/cases.toml", "format = 1\n" + hidden_);
    course_.write("labs/01_add/lab.toml",
                  "format = 1\ntitle = 'T'\n[[check]]\nuse = 'output'\n[kernel]\nname = 'add'\n" +
                      entry + "\n[[case]]\nname = 'one'\n" + arguments);
    return course_.lab();
  }

  static std::vector<double> numbers_of(const Lab& lab, const std::string& name) {
    const Parameter& array = *lab.parameter(name);
    const Bytes& bytes = lab.cases.front().job.arrays.at(array.array).bytes;
    std::vector<double> numbers(array.element.numbers_in(bytes));
    for (std::size_t at = 0; at < numbers.size(); ++at)
      numbers[at] = array.element.value_at(bytes, at);
    return numbers;
  }

  scratch::ScratchCourse course_;
  std::string hidden_;
};

TEST_F(Inputs, AStructIsLaidOutAsTheCompilerDoes) {
  struct alignas(8) Pair {
    float x, y;
  };
  struct Inner {
    double weight;
    unsigned char flag;
  };
  struct Outer {
    short tag;
    Pair control[2];
    Inner inner;
    int last;
  };  // NOLINT(*-c-arrays)
  const Lab lab = lab_with(R"(parameters = ["Outer* all"]
      structs.Inner = ["double weight", "unsigned char flag"]
      structs.Outer = ["short tag", "float2 control[2]", "Inner inner", "int last"])",
                           "arguments.all = [[1, 2, 3, 4, 5, 6, 7, 8], [0, 0, 0, 0, -5, 0, 0, 9]]");
  const Array& array = lab.cases.front().job.arrays.front();
  std::array<Outer, 2> native{};
  ASSERT_EQ(array.bytes.size(), sizeof native);
  std::memcpy(native.data(), array.bytes.data(), sizeof native);
  EXPECT_EQ(native[0].inner.flag, 7);
  EXPECT_EQ(native[1].control[1].y, -5);
  EXPECT_EQ(native[1].last, 9);
  EXPECT_EQ(array.members.at(4).name, "control[1].y");
  EXPECT_THAT(array.shape, ElementsAre());
}

TEST_F(Inputs, AShapeGivesTheCountAndRefusesAnother) {
  const std::string entry = "parameters = ['float2* a', 'int n']\nshapes.a = ['n', 3]";
  const Lab lab = lab_with(entry, "arguments = { a = { use = 'fill', value = 1 }, n = 2 }");
  EXPECT_THAT(lab.cases.front().job.arrays.front().shape, ElementsAre(2, 3));
  EXPECT_EQ(numbers_of(lab, "a"), std::vector<double>(12, 1));
  EXPECT_THAT([&] { lab_with(entry, "arguments = { a = [1, 2], n = 2 }"); },
              ThrowsMessage<InputError>(HasSubstr("has 1 elements, but its shape here is 2 x 3")));
}

TEST_F(Inputs, RowsTheWrongWayRoundAreRefused) {
  EXPECT_THAT(
      [&] {
        lab_with("parameters = ['int* a']\nshapes.a = [3, 2]",
                 "arguments.a = [[1, 2, 3], [4, 5, 6]]");
      },
      ThrowsMessage<InputError>(HasSubstr("has 2 x 3 elements")));
}

TEST_F(Inputs, AnUnsetArrayFromLuaIsCountedInElements) {
  course_.write("labs/01_add/room.lua",
                "function generate() return { out = { uninitialized = 3 } } end");
  const Lab lab = lab_with("parameters = ['float4* out']", "generate = { use = 'room' }");
  EXPECT_EQ(lab.cases.front().job.arrays[0].bytes.size(), 3 * 16);
}

TEST_F(Inputs, ALuaGeneratorIsSeededAndMayMakeSeveralArguments) {
  course_.write("labs/01_add/grid.lua", R"(function generate(settings, random)
    return { a = { { 1, settings.second }, { 3, random.integer(4, 1000000) } }, n = 2,
             out = { uninitialized = 3 } }
  end)");
  const auto make = [&] {
    return lab_with("parameters = ['int* a', 'int* out', 'int n']",
                    "generate = { use = 'grid', second = 2 }");
  };
  const Lab lab = make();
  EXPECT_THAT(numbers_of(lab, "a"), ElementsAre(1, 2, 3, testing::Gt(4)));
  EXPECT_EQ(numbers_of(make(), "a"), numbers_of(lab, "a"));
  EXPECT_THAT(lab.cases.front().job.arrays[0].shape, ElementsAre(2, 2));
  EXPECT_FALSE(lab.cases.front().job.arrays[1].initialized);

  course_.write("labs/01_add/grid.lua", "function generate()\n  return nothing + 1\nend");
  EXPECT_THAT(make, ThrowsMessage<InputError>(HasSubstr("grid.lua:2:")));
}

TEST_F(Inputs, FilesCountInTheHashAndThoseOfHiddenCasesAreMarked) {
  course_.write("labs/01_add/open.txt", "1 2");
  course_.write("solutions/01_add/secret.txt", "3 4");
  hidden_ = "[[case]]\nname = 'two'\narguments.a = { use = 'file', name = 'secret.txt' }";
  const auto using_file = [&](const std::string& name) {
    return lab_with("parameters = ['int* a']",
                    "arguments.a = { use = 'file', name = '" + name + "' }");
  };
  const Lab lab = using_file("open.txt");
  EXPECT_THAT(lab.input_files,
              ElementsAre(testing::FieldsAre("labs/01_add/open.txt", "1 2", false),
                          testing::FieldsAre("solutions/01_add/secret.txt", "3 4", true)));
  course_.write("labs/01_add/open.txt", "1 5");
  EXPECT_NE(using_file("open.txt").hash, lab.hash);
  EXPECT_THROW(using_file("secret.txt"), InputError);
  EXPECT_THROW(using_file("../../solutions/01_add/secret.txt"), InputError);
}

TEST(NumberText, ReadsTheSameHoweverItIsSaved) {
  for (const char* text : {"1.5 2\n3 -4\n",
                           "\xEF\xBB\xBF"
                           "1.5,2\r\n3,-4\r\n",
                           "Heights; lab 3\nx;y\n\n1,5;2;\n;;\n3;-4;", "x\ty\n1,5\t2\n3\t-4\n",
                           "# by numpy\n1.5e+00  2.0e+00\n+3 -4 # last\n", "\"1.5\", \"2\"\n3, -4",
                           "\"1,5\",2\n3,-4"}) {
    const Values values = read_number_text({"a.txt", text});
    EXPECT_THAT(values.numbers, ElementsAre(1.5, 2, 3, -4)) << text;
    EXPECT_THAT(values.shape, ElementsAre(2, 2)) << text;
  }
}

TEST(NumberText, NamesWhatItCannotRead) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"1 2\n3 x\n", "a.txt:2: \"x\" is not a number"},
           {"1,,2", "is not a number"},
           {"1,000;2", "decimals or thousands"},
           {"2, \"1,007\"", "decimals or thousands"},
           {"\"1,234,567\",2", "\"1,234,567\" is not a number"},
           {"#N/A\n2", "a.txt:1: #N/A is a spreadsheet's error"},
           {"1,2\n3,#DIV/0!", "a.txt:2: #DIV/0! is a spreadsheet's error"},
           {"only a title", "no row of numbers"}}) {
    const FoundFile file{"a.txt", text};
    EXPECT_THAT([&] { return read_number_text(file); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

FoundFile npy(const std::string& type, bool is_column_major, const std::string& shape,
              const std::string& data) {
  const std::string header = "{'descr': '" + type +
                             "', 'fortran_order': " + (is_column_major ? "True" : "False") +
                             ", 'shape': (" + shape + "), }\n";
  return {"a.npy",
          std::string("\x93NUMPY\x01\x00", 8) + char(header.size()) + '\0' + header + data};
}

TEST(Npy, GivesRowMajorNumbersInEitherOrder) {
  const std::vector<double> wanted = {1, 2, 3, 4, 5, -1};
  EXPECT_EQ(read_npy(npy("|i1", false, "2, 3", "\1\2\3\4\5\xff")).numbers, wanted);
  EXPECT_EQ(read_npy(npy("|i1", true, "2, 3", "\1\4\2\5\3\xff")).numbers, wanted);
  EXPECT_THAT(read_npy(npy(">u2", false, "1,", "\1\2")).numbers, ElementsAre(258));
  EXPECT_THAT(read_npy(npy("<f4", false, "", std::string("\0\0\xc0\x3f", 4))).numbers,
              ElementsAre(1.5));
}

TEST(Npy, RefusesWhatItCannotHoldExactly) {
  for (const FoundFile& file :
       {npy("<c8", false, "1,", "12345678"), npy("<i4", false, "2,", "1234"),
        npy("<i8", false, "1,", "12345678"), npy("|u1", false, "99999999999,", ""),
        FoundFile{"a.npy", "1 2 3"}}) {
    EXPECT_THROW(std::ignore = read_npy(file), InputError) << file.content;
  }
}

Lab lab_that_tolerates(const std::string& setting) {
  const scratch::ScratchCourse course;
  course.edit_manifest("[kernel]", "tolerate." + setting + "\n[kernel]");
  return course.lab();
}

TEST(ToleratedRace, MarksTheNamedArrayOfEveryCase) {
  const Lab lab = lab_that_tolerates("out = 'same-value'");
  ASSERT_TRUE(lab.cases.back().hidden);
  for (const Case& each : lab.cases) {
    EXPECT_FALSE(each.job.arrays.at(0).tolerates_same_value);
    EXPECT_TRUE(each.job.arrays.at(1).tolerates_same_value);
  }
}

TEST(ToleratedRace, NeedsAWritableArrayAndAKnownRace) {
  EXPECT_THAT([] { return lab_that_tolerates("in = 'same-value'"); },
              ThrowsMessage<InputError>(HasSubstr("lab.toml:4: there is no array `in`")));
  EXPECT_THAT([] { return lab_that_tolerates("out = 'any'"); },
              ThrowsMessage<InputError>(HasSubstr("same-value")));
}

}  // namespace
}  // namespace cdplab::course
