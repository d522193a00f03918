#include "answers.hpp"

#include <fmt/core.h>

#include "sim/alu/atomic.hpp"
#include "sim/alu/operation.hpp"

namespace cdplab::sim::alu::testing {
namespace {

constexpr std::size_t kSampleStride = 521;
constexpr std::size_t kInexactSamples = 600;

Answers atomic_answers(const Form& form, const Operands& operands) {
  const std::vector<std::string> parts = split(form.opcode, '.');
  const AtomicUpdate update = find_atomic(parts[2], parts[3]);
  const bool shared = parts[1] == "shared";
  Answers answers{};
  for (std::size_t i = 0; i < kCases; ++i) {
    answers[0][i] =
        extended(update({operands[0][i], operands[1][i], operands[2][i], shared}), form.result);
  }
  return answers;
}

std::uint64_t digest_of(const Column& column, std::uint64_t digest) {
  for (const std::uint64_t word : column) {
    digest = (digest ^ word) * 0x9e3779b97f4a7c15;
    digest ^= digest >> 29;
  }
  return digest;
}

}  // namespace

std::uint64_t extended(std::uint64_t word, ptx::Type type) {
  const unsigned spare = 64 - type.bits;
  if (type.family != ptx::Type::Family::kSigned) return word << spare >> spare;
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(word << spare) >> spare);
}

Answers simulated_answers(const Form& form, const Operands& operands,
                          std::span<const std::uint32_t> masks) {
  if (form.is_atomic()) return atomic_answers(form, operands);
  const Operation operation = find_operation(form.opcode, form.pair_result).value();
  std::array<std::uint64_t, 32> table{};
  table.fill(form.table.value_or(0));
  Answers answers{};
  for (std::size_t first = 0; first < kCases; first += 32) {
    Lanes lanes{
        .results = {&answers[0][first], operation.has_second_result ? &answers[1][first] : nullptr},
        .modifiers = operation.modifiers};
    for (std::size_t s = 0; s < form.sources.size(); ++s) lanes.sources[s] = &operands[s][first];
    if (form.table) lanes.sources[3] = table.data();
    for (const std::uint32_t mask : masks) {
      lanes.mask = mask;
      operation.run(lanes);
    }
  }
  return answers;
}

std::string recorded_line(const Form& form, const Answers& answers) {
  std::string line =
      fmt::format("{} {:016x}", form.name, digest_of(answers[1], digest_of(answers[0], 1)));
  const std::size_t stride = form.is_exact() ? kSampleStride : 1;
  for (std::size_t i = stride / 2; i < (form.is_exact() ? kCases : kInexactSamples); i += stride) {
    line += fmt::format(" {:x}", extended(answers[0][i], {.bits = form.result.bits}));
  }
  return line;
}

}  // namespace cdplab::sim::alu::testing
