#include "sim/decode/function.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/decode/instructions.hpp"
#include "sim/decode/operands.hpp"
#include "sim/decode/shortcuts.hpp"
#include "sim/decode/tidy.hpp"
#include "sim/exec/handlers.hpp"

namespace cdplab::sim {
namespace {

void emit_unsupported(Function& function, Site site, std::string what) {
  function.ops.push_back({.run = exec::unsupported,
                          .detail = std::uint32_t(function.unsupported.size()),
                          .site = site});
  function.unsupported.push_back(std::move(what));
}

/// A guard becomes a branch round the instruction, so that no other operation has to know of it.
/// @param following The index of the next instruction.
void decode_guarded(Emitter& out, const ptx::Instruction& instruction, std::uint32_t following) {
  const std::size_t start = out.function.ops.size();
  std::size_t guarded = start;
  try {
    if (instruction.guard) {
      require(instruction.guard->form == ptx::Operand::Form::kRegister);
      out.emit({.run = exec::branch,
                .sources = {Emitter::result(*instruction.guard)},
                .detail = following,
                .negated = !instruction.guard->negated});
      ++guarded;
    }
    decode_instruction(out, instruction);
  } catch (const NotSimulated& reason) {
    out.function.ops.resize(guarded);
    emit_unsupported(out.function, out.site,
                     reason.operand.empty()
                         ? fmt::format("the instruction `{}`", instruction.opcode)
                         : fmt::format("the PTX name `{}`", reason.operand));
  }
  std::vector<Op>& ops = out.function.ops;
  if (instruction.guard && ops.size() == start + 2 && ops.back().run == exec::jump) {
    ops[start].detail = ops.back().detail;
    ops[start].negated = !ops[start].negated;
    ops.pop_back();
  }
}

}  // namespace

FunctionDecoder::FunctionDecoder(Code& code, LiteralPool& literals, const SymbolTable& symbols,
                                 const ptx::Module& module, const UserFiles& user_files)
    : code_(code), literals_(literals), symbols_(symbols), polls_(module) {
  auto& names = code.user_files.emplace_back();
  for (const auto& [number, path] : module.files) {
    File& file = files_[number];
    file.user_name = user_files(path);
    if (file.user_name) names[number] = *file.user_name;
  }
}

/// Library code that was inlined keeps the user's line from before it.
void FunctionDecoder::follow_location(const ptx::Instruction& instruction, Emitter& out) {
  if (instruction.locations.empty()) return;
  for (const auto& [file, line, column] : instruction.locations) {
    const std::optional<std::string>& name = files_[file].user_name;
    if (!name || line == 0) continue;
    const auto [known, is_new] = sites_.try_emplace({file, line, column}, Site(code_.sites.size()));
    if (is_new) code_.sites.push_back({*name, int(line), int(column)});
    out.site = known->second;
    return;
  }
}

void FunctionDecoder::decode_body(const ptx::Function& source, Function& function) {
  Emitter out(code_, literals_, symbols_, source, function);
  std::vector<std::uint32_t> first_ops;
  for (const ptx::Instruction& instruction : source.instructions) {
    first_ops.push_back(std::uint32_t(function.ops.size()));
    follow_location(instruction, out);
    decode_guarded(out, instruction, std::uint32_t(first_ops.size()));
    for (Op& op : std::span(function.ops).subspan(first_ops.back()))
      op.instruction = std::uint32_t(first_ops.size());
    const bool is_strong = function.ops.size() > first_ops.back() &&
                           function.ops.back().strength.scope != Scope::kNone;
    if (is_strong && !instruction.locations.empty() &&
        files_[instruction.locations.front().file].user_name) {
      function.ops.back().strength.use = polls_.of(source, std::uint32_t(first_ops.size() - 1));
    }
  }
  first_ops.push_back(std::uint32_t(function.ops.size()));
  decode_instruction(out, {.opcode = "ret"});
  for_each_target(function, [&](std::uint32_t& target) { target = first_ops[target]; });
}

void FunctionDecoder::decode(const ptx::Function& source, Function& function) {
  try {
    decode_body(source, function);
    tidy(code_, function);
    add_shortcuts(function, literals_);
    if (!function.is_kernel && std::ranges::count(function.ops, &exec::exit_thread, &Op::run) > 0)
      code_.exits_in_calls = true;
  } catch (const NotSimulated&) {
    function.frame_bytes = 0;
    function.parameters.clear();
    emit_unsupported(function, 0, fmt::format("the size of the variables of `{}`", function.name));
  }
}

}  // namespace cdplab::sim
