#include <fmt/core.h>

#include <algorithm>

#include "authoring/mutation/edits.hpp"

namespace cdplab::authoring::mutation {
namespace {

constexpr const char* kNewStream =
    "[] { cudaStream_t s; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking); return s; }()";

/// The variables of one type that are in scope at a token.
std::vector<std::string> variables_at(const Code& code, std::size_t at, std::string_view type) {
  std::vector<std::string> names;
  for (const Block& block : code.blocks()) {
    for (const Span statement : block) {
      if (code[statement.begin] != type || statement.end > at || block.back().end <= at) continue;
      for (const std::size_t name : code.declared_by(statement)) names.emplace_back(code[name]);
    }
  }
  return names;
}

void change_shape(const Code& code, Span grid, Span block, Edits& edits) {
  for (const Span extent : {grid, block}) {
    const std::string text = code.text(extent);
    edits.push_back({extent, "1"});
    // A number is shifted as any other is, and a dim3 cannot be.
    const bool is_number = text.find_first_not_of("0123456789") == std::string::npos;
    if (is_number || text.starts_with("dim3") || text.ends_with("Dim")) continue;
    edits.push_back({extent, text + " + 1"});
    edits.push_back({extent, text + " - 1"});
  }
  edits.push_back({{grid.begin, block.end}, code.text(block) + ", " + code.text(grid)});
}

void change_stream(const Code& code, const std::vector<Span>& values, Edits& edits) {
  const std::size_t close = values.back().end;
  const bool is_named = values.size() == 4;
  const Span span = is_named ? values.back() : Span{close, close + 1};
  const auto use = [&](std::string_view stream) {
    if (is_named) return std::string(stream);
    return fmt::format("{}, {}>>>", values.size() == 2 ? ", 0" : "", stream);
  };
  std::vector<std::string> streams = variables_at(code, close, "cudaStream_t");
  streams.insert(streams.end(), {"cudaStreamTailLaunch", "cudaStreamFireAndForget"});
  if (is_named) streams.emplace_back("0");
  for (const std::string& stream : streams) edits.push_back({span, use(stream)});
  edits.push_back({span, use(kNewStream), use("a new stream")});
}

void swap_handle(const Code& code, std::size_t at, Edits& edits) {
  for (const char* type : {"cudaStream_t", "cudaEvent_t"}) {
    const std::vector<std::string> names = variables_at(code, at, type);
    if (std::ranges::count(names, code[at]) == 0) continue;
    for (const std::string& name : names) edits.push_back({{at, at + 1}, name});
  }
}

}  // namespace

void add_launch_edits(const Code& code, Edits& edits) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.is_name(at)) swap_handle(code, at, edits);
    if (!code.is(at, {"<<<"})) continue;
    const std::vector<Span> values = code.split(code.inside(at), ",");
    if (values.size() < 2) continue;
    change_shape(code, values[0], values[1], edits);
    change_stream(code, values, edits);
  }
}

}  // namespace cdplab::authoring::mutation
