#include "compile/host/device_link.hpp"

#include <algorithm>
#include <set>

#include "compile/text.hpp"
#include "ptx/parser.hpp"

namespace cdplab::compile {
namespace {

bool declares_foreign_function(std::string_view ptx) {
  return std::ranges::any_of(split_lines(ptx), [](std::string_view line) {
    return line.starts_with(".extern .func") && contains(line, " _Z");
  });
}

// Only calls in the user's own lines count: the runtime's functions are the simulator's business.
void add_bad_calls(const ptx::Module& module, const HostProgram& program,
                   std::set<std::string>& known, std::vector<Finding>& findings) {
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Instruction& call : function.instructions) {
      if (!call.opcode.starts_with("call") || call.locations.empty()) continue;
      const auto callee =
          std::ranges::find(call.operands, ptx::Operand::Form::kName, &ptx::Operand::form);
      const auto path = module.files.find(call.locations.front().file);
      if (callee == call.operands.end() || path == module.files.end()) continue;
      const UserFile* file = program.file_compiled_as(path->second);
      if (file == nullptr || !callee->name.starts_with("_Z") || !known.insert(callee->name).second)
        continue;
      findings.push_back(
          {.kind = Kind::kCompileError,
           .message = demangled(callee->name) + " is used in device code but never defined",
           .labels = {{.where = {file->name, int(call.locations.front().line)}}},
           .fix = "name the file that defines it on the command line too, or make its name and "
                  "parameters match the declaration."});
    }
  }
}

}  // namespace

std::vector<Finding> undefined_device_functions(const HostProgram& program) {
  if (std::ranges::none_of(program.ptx, declares_foreign_function)) return {};

  std::vector<ptx::Module> modules;
  std::set<std::string> known;
  for (const std::string& text : program.ptx) {
    for (const ptx::Function& function : modules.emplace_back(ptx::parse(text)).functions) {
      if (function.is_defined) known.insert(function.name);
    }
  }
  std::vector<Finding> findings;
  for (const ptx::Module& module : modules) add_bad_calls(module, program, known, findings);
  return findings;
}

}  // namespace cdplab::compile
