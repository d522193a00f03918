#include <fmt/core.h>

#include <charconv>
#include <map>

#include "authoring/mutation/edits.hpp"

namespace cdplab::authoring::mutation {
namespace {

using Swaps = std::multimap<std::string_view, std::string_view>;

void add_swaps(const Swaps& swaps, const Code& code, std::size_t at, Edits& edits) {
  for (auto [swap, end] = swaps.equal_range(code[at]); swap != end; ++swap) {
    edits.push_back({{at, at + 1}, std::string(swap->second)});
  }
}

void swap_token(const Code& code, std::size_t at, Edits& edits) {
  // A bound moves by one in each direction.
  static const Swaps kSwaps = {
      {"<", "<="},
      {"<", "+ 1 <"},
      {"<=", "<"},
      {"<=", "<= 1 +"},
      {">", ">="},
      {">", "> 1 +"},
      {">=", ">"},
      {">=", "+ 1 >="},
      {"==", "!="},
      {"!=", "=="},
      {"&&", "||"},
      {"||", "&&"},
      {"!", ""},
      {"true", "false"},
      {"false", "true"},
      {"/", "%"},
      {"%", "/"},
      {"++", "--"},
      {"--", "++"},
      {"+=", "="},
      {"-=", "="},
      {"*=", "="},
      {"min", "max"},
      {"max", "min"},
      {"continue", "break"},
      {"volatile", ""},
      {"__shared__", ""},
      {"threadIdx", "blockIdx"},
      {"blockIdx", "threadIdx"},
      {"blockDim", "gridDim"},
      {"gridDim", "blockDim"},
      {"__syncthreads", "__syncwarp"},
      {"__syncthreads", "__threadfence"},
      {"__syncthreads_and", ""},
      {"__syncthreads_and", "__syncthreads_or"},
      {"__syncthreads_or", ""},
      {"__syncthreads_or", "__syncthreads_and"},
      {"__threadfence", "__threadfence_block"},
      {"cudaEventDisableTiming", "cudaEventDefault"},
      {"cudaStreamNonBlocking", "cudaStreamDefault"},
      {"cudaStreamGraphTailLaunch", "cudaStreamGraphFireAndForget"},
      {"cudaStreamGraphFireAndForget", "cudaStreamGraphTailLaunch"},
  };
  static const Swaps kSigns = {{"+", "-"}, {"-", "+"}};
  static const Swaps kAxes = {{"x", "y"}, {"y", "x"}};
  if (!code.is_angle(at)) add_swaps(kSwaps, code, at, edits);
  if (!code.is(at - 1, {"=", "==", "!=", "(", ",", "?", ":", "return"})) {
    add_swaps(kSigns, code, at, edits);
  }
  if (code.is(at - 2, {"threadIdx", "blockIdx", "blockDim", "gridDim"})) {
    add_swaps(kAxes, code, at, edits);
  }
}

void shift_number(const Code& code, std::size_t at, Edits& edits) {
  const std::string_view digits = code[at];
  int number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end()) return;
  edits.push_back({{at, at + 1}, std::to_string(std::int64_t{number} + 1)});
  edits.push_back({{at, at + 1}, std::to_string(number - 1)});
}

void shift_index(const Code& code, std::size_t at, Edits& edits) {
  const Span index = code.inside(at);
  if (!code.is(at, {"["}) || !code.is_name(at - 1) || index.begin >= index.end) return;
  edits.push_back({index, code.text(index) + " + 1"});
}

void weaken_atomic(const Code& code, std::size_t at, Edits& edits) {
  static const std::map<std::string_view, std::string_view> kNewValues = {
      {"atomicAdd", "old + v"},
      {"atomicSub", "old - v"},
      {"atomicExch", "v"},
      {"atomicMin", "v < old ? v : old"},
      {"atomicMax", "v > old ? v : old"},
      {"atomicAnd", "old & v"},
      {"atomicOr", "old | v"},
      {"atomicXor", "old ^ v"},
      {"atomicInc", "old >= v ? 0 : old + 1"},
      {"atomicDec", "old == 0 || old > v ? v : old - 1"},
      {"atomicCAS", "old == v ? w : old"},
  };
  const auto found = kNewValues.find(code[at]);
  if (found == kNewValues.end()) return;
  edits.push_back({{at, at + 1},
                   fmt::format("([](auto* p, auto v{}) {{ auto old = *p; *p = {}; return old; }})",
                               code.is(at, {"atomicCAS"}) ? ", auto w" : "", found->second),
                   "a plain access"});
  edits.push_back({{at, at + 1}, fmt::format("{}_block", code[at])});
}

}  // namespace

void add_token_edits(const Code& code, Edits& edits) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    swap_token(code, at, edits);
    shift_number(code, at, edits);
    shift_index(code, at, edits);
    weaken_atomic(code, at, edits);
  }
}

}  // namespace cdplab::authoring::mutation
