#include "compile/nvcc_fallback.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/code_tokens.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

/// This also finds a call that leaves no code, such as one of an empty kernel.
bool names_kernel_before_bracket(std::string_view source, const ptx::Module& module) {
  std::set<std::string, std::less<>> kernels;
  for (const ptx::Function& function : module.functions) {
    if (function.is_kernel) kernels.insert(bare_name(function.name));
  }
  const std::vector<std::string_view> tokens = code_tokens(source);
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i + 1] == "(" && tokens[i - 1] != "void" && kernels.contains(tokens[i])) return true;
  }
  return false;
}

using CodePlace = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

CodePlace place_of(const ptx::Instruction& instruction) {
  if (instruction.locations.empty()) return {};
  const ptx::Location& where = instruction.locations.front();
  return {where.file, where.line, where.column};
}

/// NVRTC inlines a called kernel without a mark, so its lines turn up in another function. That
/// is seen however the call is spelt, in a macro for one.
bool has_inlined_kernel(const ptx::Module& module) {
  std::map<CodePlace, CodePlace> kernel_starts;  // By their ends.
  for (const ptx::Function& function : module.functions) {
    if (!function.is_kernel || function.instructions.empty()) continue;
    kernel_starts[place_of(function.instructions.back())] = place_of(function.instructions.front());
  }
  const auto kernel_around = [&](const ptx::Instruction& instruction) {
    const auto next = kernel_starts.lower_bound(place_of(instruction));
    const bool inside = next != kernel_starts.end() && next->second <= place_of(instruction);
    return inside ? next->first : CodePlace();
  };
  return std::ranges::any_of(module.functions, [&](const ptx::Function& function) {
    return std::ranges::any_of(function.instructions, [&](const ptx::Instruction& instruction) {
      const CodePlace kernel = kernel_around(instruction);
      return kernel != CodePlace() && kernel != kernel_around(function.instructions.front());
    });
  });
}

/// A recursive one cannot be inlined.
bool calls_entry(const ptx::Module& module) {
  std::set<std::string> kernels;
  for (const ptx::Function& function : module.functions) {
    if (function.is_kernel) kernels.insert(function.name);
  }
  const auto is_kernel = [&](const ptx::Operand& callee) { return kernels.contains(callee.name); };
  return std::ranges::any_of(module.functions, [&](const ptx::Function& function) {
    return std::ranges::any_of(function.instructions, [&](const ptx::Instruction& instruction) {
      return instruction.opcode.starts_with("call") &&
             std::ranges::any_of(instruction.operands, is_kernel);
    });
  });
}

bool is_from_runtime(const std::string& name) {
  return name.starts_with("__cudaCDP2") || name == "vprintf" || name == "malloc" ||
         name == "free" || name == "__assertfail" || name == "cudaGraphLaunch";
}

bool may_exceed_memory(const ptx::Module& module) {
  std::map<ptx::Space, std::uint64_t> bytes;
  for (const ptx::Variable& variable : module.variables) bytes[variable.space] += variable.size;
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Variable& variable : function.variables) bytes[variable.space] += variable.size;
  }
  return bytes[ptx::Space::kShared] > 48 * 1024 || bytes[ptx::Space::kConst] > 64 * 1024;
}

}  // namespace

bool depends_on_compiler(std::string_view source) {
  // With the real library, `using namespace std` makes names such as `size` ambiguous.
  const std::vector<std::string_view> tokens = code_tokens(source);
  const auto opens_std = [](auto first, auto second) {
    return first == "namespace" && second == "std";
  };
  return std::ranges::adjacent_find(tokens, opens_std) != tokens.end() ||
         contains(source, "__CUDACC_RTC");
}

bool may_call_kernel(std::string_view source, const ptx::Module& module) {
  return names_kernel_before_bracket(source, module) || has_inlined_kernel(module) ||
         calls_entry(module);
}

bool may_not_link(std::string_view source, const ptx::Module& module) {
  const auto is_assembly = [](std::string_view token) {
    return token == "asm" || token == "__asm" || token == "__asm__";
  };
  const auto lacks_body = [](const ptx::Function& function) {
    return !function.is_defined && !is_from_runtime(function.name);
  };
  const auto lacks_storage = [](const ptx::Variable& variable) {
    return variable.linkage == ptx::Linkage::kExtern && variable.space != ptx::Space::kShared;
  };
  return std::ranges::any_of(code_tokens(source), is_assembly) ||
         std::ranges::any_of(module.functions, lacks_body) ||
         std::ranges::any_of(module.variables, lacks_storage) || may_exceed_memory(module);
}

}  // namespace cdplab::compile
