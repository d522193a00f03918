/// @file
/// Replays what an H100 answered, and checks that it was asked about all that is supported.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "answers.hpp"
#include "base/files.hpp"
#include "sim/alu/operation.hpp"
#include "sim/alu/soft_float.hpp"

namespace cdplab::sim::alu::testing {
namespace {

/// Each line of the recording, by its form's name.
const std::map<std::string, std::string>& recordings() {
  static const auto lines = [] {
    std::map<std::string, std::string> by_name;
    for (const std::string& line :
         split(read_file(CDPLAB_SOURCE_DIR "/grader/tests/sim/alu/h100.txt"), '\n')) {
      if (!line.empty()) by_name[line.substr(0, line.find(' '))] = line;
    }
    return by_name;
  }();
  return lines;
}

const std::vector<Form>& forms() {
  static const std::vector<Form> all = all_forms();
  return all;
}

std::vector<std::uint64_t> recorded_samples(const std::string& name) {
  const std::vector<std::string> fields = split(recordings().at(name), ' ');
  std::vector<std::uint64_t> samples;
  for (std::size_t i = 2; i < fields.size(); ++i)
    samples.push_back(std::stoull(fields[i], nullptr, 16));
  return samples;
}

class RecordedOpcode : public ::testing::TestWithParam<std::string_view> {
 protected:
  static std::vector<Form> forms_of_opcode() {
    std::vector<Form> chosen;
    for (const Form& form : forms()) {
      if (form.family() == GetParam()) chosen.push_back(form);
    }
    return chosen;
  }
};

TEST_P(RecordedOpcode, GivesTheCardsAnswers) {
  const std::vector<Form> chosen = forms_of_opcode();
  ASSERT_FALSE(chosen.empty()) << "add its spellings to forms.cpp, and record again";
  for (const Form& form : chosen) {
    ASSERT_TRUE(recordings().contains(form.name)) << form.name << " is not recorded";
    if (!form.is_exact()) continue;
    EXPECT_EQ(recorded_line(form, simulated_answers(form, operands_for(form))),
              recordings().at(form.name));
  }
}

std::vector<std::string_view> opcodes_and_atom() {
  std::vector<std::string_view> names = operation_names();
  names.emplace_back("atom");
  return names;
}

INSTANTIATE_TEST_SUITE_P(H100, RecordedOpcode, ::testing::ValuesIn(opcodes_and_atom()),
                         [](const auto& row) { return std::string(row.param); });

TEST(Recordings, AreAllOfSupportedForms) {
  for (const auto& [name, line] : recordings()) EXPECT_TRUE(form_named(name).has_value()) << name;
  EXPECT_EQ(recordings().size(), forms().size());
}

TEST(Manual, NamesEveryOpcode) {
  const std::string page = read_file(CDPLAB_SOURCE_DIR "/docs/instructions.md");
  for (const std::string_view name : operation_names()) {
    EXPECT_NE(page.find("`" + std::string(name) + "`"), std::string::npos) << name;
  }
}

/// The suffixes' order means nothing, except among types.
std::string without_order(const std::string& opcode) {
  std::vector<std::string> parts = split(opcode, '.');
  std::ranges::sort(parts);
  std::string joined;
  for (const std::string& part : parts) joined += part + ".";
  return joined;
}

TEST(Recordings, LeaveOutNoFormThatIsOneSuffixAway) {
  std::set<std::string> known;
  std::set<std::string> suffixes = {"", ".relu", ".NaN", ".bf16", ".b8", ".rna", ".satfinite"};
  for (const Form& form : forms()) {
    known.insert(without_order(form.opcode));
    const std::vector<std::string> parts = split(form.opcode, '.');
    for (std::size_t i = 1; i < parts.size(); ++i) suffixes.insert("." + parts[i]);
  }
  const auto expect_known_or_refused = [&](const std::string& opcode) {
    EXPECT_TRUE(!find_operation(opcode) || known.contains(without_order(opcode))) << opcode;
  };
  for (const Form& form : forms()) {
    const std::string& opcode = form.opcode;
    for (auto dot = opcode.find('.'); dot != std::string::npos; dot = opcode.find('.', dot + 1)) {
      const std::string rest = opcode.substr(std::min(opcode.find('.', dot + 1), opcode.size()));
      for (const std::string& suffix : suffixes) {
        expect_known_or_refused(opcode.substr(0, dot).append(suffix).append(rest));
      }
    }
    for (const std::string& suffix : suffixes) expect_known_or_refused(opcode + suffix);
  }
}

TEST(Tanh, OfASingleIsNearTheCards) {
  const Form form = form_named("tanh.approx.f32").value();
  const Column simulated = simulated_answers(form, operands_for(form))[0];
  const std::vector<std::uint64_t> real = recorded_samples(form.name);
  ASSERT_GT(real.size(), 100U);
  for (std::size_t i = 0; i < real.size(); ++i) {
    const double expected = widen(real[i], Format::kF32);
    if (std::isnormal(widen(operands_for(form)[0][i], Format::kF32, true))) {
      EXPECT_NEAR(widen(simulated[i], Format::kF32), expected, std::fabs(expected) * 0x1p-16);
    } else {
      EXPECT_EQ(simulated[i], real[i]);
    }
  }
}

TEST(Tanh, OfAHalfIsWithinOneUnitOfTheCards) {
  for (const char* name : {"tanh.approx.f16", "tanh.approx.f16x2"}) {
    const Form form = form_named(name).value();
    const Column simulated = simulated_answers(form, operands_for(form))[0];
    const std::vector<std::uint64_t> real = recorded_samples(name);
    ASSERT_GT(real.size(), 100U);
    for (std::size_t i = 0; i < real.size(); ++i) {
      EXPECT_NEAR(simulated[i] & 0xffff, real[i] & 0xffff, 1) << name;
      EXPECT_NEAR(simulated[i] >> 16, real[i] >> 16, 1) << name;
    }
  }
}

}  // namespace
}  // namespace cdplab::sim::alu::testing
