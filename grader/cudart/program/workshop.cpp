#include "cudart/program/workshop.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "compile/diagnostics.hpp"
#include "compile/text.hpp"

namespace cdplab::cudart {

Finished Workshop::run_host_tool(const std::vector<std::string>& arguments,
                                 const std::string& name) const {
  Command command = toolkit.nvcc_command({}, folder);
  command.output_bytes = std::size_t{1} << 30;
  command.argv = {toolkit.host_compiler};
  if (!name.empty()) {
    // conda's tools share the prefix of their compiler's real name.
    const std::string compiler = std::filesystem::weakly_canonical(toolkit.host_compiler);
    const std::string sibling = compiler.substr(0, compiler.rfind("g++")) + name;
    command.argv = {std::filesystem::exists(sibling) ? sibling : name};
  }
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  return run_program(command);
}

std::string Workshop::host_tool_output(const std::vector<std::string>& arguments,
                                       const std::string& name) const {
  Finished tool = run_host_tool(arguments, name);
  if (!tool.exit.succeeded()) {
    throw CannotJudge(fmt::format("{} {}: {}", name.empty() ? "the host compiler" : name,
                                  tool.exit.describe(), compile::presentable(tool.err)));
  }
  return std::move(tool.out);
}

std::vector<Finding> findings_from(const Finished& tool, const std::vector<UserFile>& files) {
  const std::string log = tool.err + tool.out;
  std::vector<Finding> findings;
  for (const UserFile& file : files) {
    std::vector<Finding> seen = compile::read_diagnostics(log, {file.text, file.name, file.name});
    if (tool.exit.succeeded()) {
      findings.insert(findings.end(), seen.begin(), seen.end());
    } else if (findings.empty() || (findings[0].labels.empty() && !seen[0].labels.empty())) {
      // Errors are shown as seen from the file that has the first.
      findings = std::move(seen);
    }
  }
  if (tool.exit.succeeded() || has_error(findings)) return findings;
  if (const auto twice = compile::between(log, "multiple definition of `", "'"); !twice.empty()) {
    return {{.kind = Kind::kCompileError,
             .message = compile::presentable(fmt::format("{} is defined in two files", twice)),
             .fix = "keep one definition, or make it inline. A file that another includes must not "
                    "be named on the command line too."}};
  }
  throw CannotJudge(
      fmt::format("the compiler {}: {}", tool.exit.describe(), compile::presentable(log)));
}

}  // namespace cdplab::cudart
