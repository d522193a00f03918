/// @file
/// Asks a GPU what each instruction gives. docs/instructions.md says how to use this.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>

#include "probed_card.hpp"

namespace cdplab::sim::alu::testing {
namespace {

constexpr unsigned kSeeds = 16;

/// Prints what @p ask says of each form, in order. Compiling is slow, so all cores take part.
/// @return Whether it said anything.
bool print_for_each(const std::vector<Form>& forms,
                    const std::function<std::string(const Form&)>& ask) {
  std::vector<std::string> texts(forms.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::thread> threads;
  for (unsigned t = 0; t < std::max(std::thread::hardware_concurrency(), 1U); ++t) {
    threads.emplace_back([&] {
      for (std::size_t i = next++; i < forms.size(); i = next++) texts[i] = ask(forms[i]);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::string& text : texts) fmt::print("{}", text);
  return std::ranges::any_of(texts, [](const std::string& text) { return !text.empty(); });
}

std::string record(const Form& form) {
  return recorded_line(form, ProbedCard(form).answers(operands_for(form))) + "\n";
}

std::string first_difference(const Form& form, const ProbedCard& card, const Operands& operands) {
  const Answers real = card.answers(operands);
  const Answers simulated = simulated_answers(form, operands);
  for (std::size_t i = 0; i < kCases; ++i) {
    if (real[0][i] == simulated[0][i] && real[1][i] == simulated[1][i]) continue;
    std::string text = form.name;
    for (std::size_t s = 0; s < form.sources.size(); ++s) {
      text += fmt::format(" {:x}", extended(operands[s][i], {.bits = form.sources[s].bits}));
    }
    return text + fmt::format(": the card gives {:x}|{}, the simulator {:x}|{}\n", real[0][i],
                              real[1][i], simulated[0][i], simulated[1][i]);
  }
  return "";
}

std::string compare(const Form& form) {
  const ProbedCard card(form);
  std::string difference;
  for (unsigned seed = 0; seed < kSeeds && difference.empty(); ++seed) {
    difference = first_difference(form, card, operands_for(form, seed));
  }
  return difference;
}

/// Tries every float from 1 to 4, and every 251st of all.
std::string sweep(const Form& form) {
  const ProbedCard card(form);
  Operands operands{};
  std::string difference;
  for (std::uint64_t bits = 0; bits >> 32 == 0 && difference.empty();) {
    for (std::uint64_t& operand : operands[0]) {
      operand = bits;
      bits += bits >= 0x3f7fff00 && bits < 0x40800000 ? 1 : 251;
    }
    difference = first_difference(form, card, operands);
  }
  return difference;
}

int run_command(const std::vector<std::string_view>& arguments) {
  const std::string_view command = arguments.empty() ? "" : arguments[0];
  std::vector<Form> forms = all_forms();
  std::erase_if(forms, [&](const Form& form) {
    return arguments.size() > 1 &&
           std::find(arguments.begin() + 1, arguments.end(), form.family()) == arguments.end();
  });
  if (command == "record") return print_for_each(forms, record) ? 0 : 1;
  std::erase_if(forms, [](const Form& form) { return !form.is_exact(); });
  if (command == "compare") return print_for_each(forms, compare) ? 1 : 0;
  std::erase_if(forms, [](const Form& form) {
    return form.sources.size() != 1 || form.sources[0].bits != 32 ||
           form.opcode.find(".approx") == std::string::npos;
  });
  if (command == "sweep") return print_for_each(forms, sweep) ? 1 : 0;
  fmt::print(stderr, "usage: alu_record record|compare|sweep [OPCODE...]\n");
  return 2;
}

}  // namespace
}  // namespace cdplab::sim::alu::testing

int main(int argc, char** argv) {
  return cdplab::sim::alu::testing::run_command({argv + 1, argv + argc});
}
