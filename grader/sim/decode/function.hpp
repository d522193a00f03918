/// @file
/// Decodes a function's body.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "ptx/polls.hpp"
#include "sim/decode/emitter.hpp"

namespace cdplab::sim {

/// Decodes the functions of one module.
class FunctionDecoder {
 public:
  FunctionDecoder(Code& code, LiteralPool& literals, const SymbolTable& symbols,
                  const ptx::Module& module, const UserFiles& user_files);

  /// What cannot be simulated becomes an operation that stops the run.
  void decode(const ptx::Function& source, Function& function);

 private:
  struct File {
    std::optional<std::string> user_name;
  };

  void decode_body(const ptx::Function& source, Function& function);
  void follow_location(const ptx::Instruction& instruction, Emitter& out);

  Code& code_;
  LiteralPool& literals_;
  const SymbolTable& symbols_;
  ptx::PollFinder polls_;
  std::map<std::uint32_t, File> files_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, Site> sites_;
};

}  // namespace cdplab::sim
