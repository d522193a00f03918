/// @file
/// Invents lines of PTX that parse, but that no compiler would write.
#pragma once

#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "sim/alu/operation.hpp"
#include "tests/analysis/inline_ptx.hpp"

namespace cdplab::inline_ptx {

class RandomPtx {
 public:
  explicit RandomPtx(std::uint32_t seed) : random_(seed) {}

  [[nodiscard]] std::size_t below(std::size_t bound) { return random_() % bound; }

  /// For the body that module_round() takes.
  [[nodiscard]] std::string line() {
    switch (below(8)) {
      case 0: return computation();
      case 1: return any_call();
      case 2: return launch();
      default: return fill_in(pick(kShapes));
    }
  }

 private:
  // In these, # is a result, $ a value, & an address, ~ a label, ^ a state space and ? a type.
  static constexpr std::string_view kShapes[] = {
      "mov.u64 #, $;",
      "add.s64 #, $, $;",
      "add.u64 #, %SP, $;",
      "mad.lo.s64 #, %t, $, $;",
      "setp.lt.u64 #, $, $;",
      "mov.b64 {#, #}, $;",
      "mov.b64 #, {$, $, $, $};",
      "cvta^.u64 #, $;",
      "cvta.to^.u64 #, $;",
      "isspacep^ #, $;",
      "ld^? #, &;",
      "ld.volatile? #, &;",
      "ld.acquire.gpu? #, &;",
      "ld^.v4? {#, #, #, #}, &;",
      "st^? &, $;",
      "st? &, $;",
      "st.release.cta? &, $;",
      "st^.v2? &, {$, $};",
      "atom^.add? #, &, $;",
      "atom.exch.b64 #, &, $;",
      "atom.cas.b32 #, &, $, $;",
      "membar.gl;",
      "fence.sc.cta;",
      "~:",
      "bra ~;",
      "@%x2 bra ~;",
      "@!%x3 bra ~;",
      "@%t bra ~;",
      "{ table: .branchtargets ~, ~; brx.idx $, table; }",
      "@%t ret;",
      "@%x4 exit;",
      "bar.sync $;",
      "bar.sync $, $;",
      "bar.arrive $, $;",
      "barrier.red.popc.u32 #, $, $;",
      "bar.warp.sync $;",
      "shfl.sync.idx.b32 #|#, $, $, $, $;",
      "shfl.sync.up.b32 #, $, $, $, $;",
      "vote.sync.ballot.b32 #, $, $;",
      "match.all.sync.b64 #|#, $, $;",
      "redux.sync.add.s32 #, $, $;",
      "activemask.b32 #;",
  };
  static constexpr std::string_view kPointers[] = {
      "%array", "%array", "%host", "%shared", "%local", "%format", "%global", "%managed", "%SP",
      "%x2",    "%x3",    "%x4",   "tile",    "depot",  "dynamic", "array",   "counter"};
  static constexpr std::string_view kNumbers[] = {"0",
                                                  "0",
                                                  "1",
                                                  "2",
                                                  "3",
                                                  "4",
                                                  "8",
                                                  "16",
                                                  "31",
                                                  "32",
                                                  "64",
                                                  "-1",
                                                  "-8",
                                                  "256",
                                                  "1024",
                                                  "65536",
                                                  "0x80000",
                                                  "0x7fffffff",
                                                  "0x80000000",
                                                  "0xffffffff",
                                                  "0x100000000",
                                                  "0x100000000000000",
                                                  "0x5000000000000000",
                                                  "0x7000000000000001",
                                                  "0x8000000000000000",
                                                  "0x9000000000000000"};
  static constexpr std::string_view kOthers[] = {
      "%t",    "%t",     "%x0",   "%x1",      "%x2",
      "%x3",   "%x4",    "%x5",   "%clock64", "%current_graph_exec",
      "probe", "helper", "malloc"};
  static constexpr std::string_view kSpaces[] = {"",       "",       ".global", ".shared",
                                                 ".local", ".const", ".param"};
  static constexpr std::string_view kTypes[] = {".u8", ".s16", ".u32", ".f32", ".u64"};

  template <class List>
  std::string pick(const List& list) {
    return std::string(list[below(std::size(list))]);
  }

  std::string value() {
    const std::size_t sort = below(3);
    return sort == 0 ? pick(kPointers) : sort == 1 ? pick(kNumbers) : pick(kOthers);
  }

  std::string stand_in_for(char mark) {
    switch (mark) {
      case '#': return "%x" + std::to_string(2 + below(4));
      case '$': return value();
      case '&':
        return "[" + pick(kPointers).append("+").append(below(2) == 0 ? "0" : pick(kNumbers)) + "]";
      case '~': return "L" + std::to_string(below(3));
      case '^': return pick(kSpaces);
      case '?': return pick(kTypes);
      default: return {mark};
    }
  }

  std::string fill_in(const std::string& shape) {
    std::string text;
    for (const char mark : shape) text += stand_in_for(mark);
    return text;
  }

  /// Any spelling that was recorded on a card.
  std::string computation() {
    static const std::vector<std::string> kOpcodes = [] {
      std::vector<std::string> opcodes;
      std::ifstream recordings(CDPLAB_SOURCE_DIR "/grader/tests/sim/alu/h100.txt");
      for (std::string row; std::getline(recordings, row);)
        opcodes.push_back(row.substr(0, row.find(' ')));
      return opcodes;
    }();
    std::string shape = pick(kOpcodes);
    const auto operation = sim::alu::find_operation(shape);
    if (!operation) return line();
    shape += " #";
    for (unsigned i = 0; i < operation->source_count; ++i) shape += ", $";
    return fill_in(shape + ";");
  }

  std::string any_call() {
    std::vector<std::string> arguments(below(9));
    for (std::string& argument : arguments) argument = value();
    const std::string result = stand_in_for('#');
    const std::size_t sort = below(8);
    return call(sort == 0   ? "helper"
                : sort == 1 ? "%x3"
                            : pick(kRuntimeFunctions),
                arguments, result);
  }

  /// A shape is 12 bytes, of which call() gives 8: its depth is then 1.
  std::string launch() {
    static constexpr std::string_view kExtents[] = {"0x100000001", "0x100000002", "0x200000021",
                                                    "%x5"};
    static constexpr std::string_view kStreams[] = {"0", "2", "3", "4", "%x4"};
    std::string text = call("__cudaCDP2GetParameterBufferV2",
                            {"probe", pick(kExtents), pick(kExtents), "8"}, "%x6");
    text += " st.u64 [%x6], " + value() + "; st.u64 [%x6+8], %host; ";
    return text + call("__cudaCDP2LaunchDeviceV2", {"%x6", pick(kStreams)}, "%x7");
  }

  std::mt19937 random_;
};

}  // namespace cdplab::inline_ptx
