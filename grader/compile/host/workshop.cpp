#include "compile/host/workshop.hpp"

#include <fmt/core.h>

#include <sys/stat.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "compile/diagnostics.hpp"
#include "compile/limits.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {

void Workshop::put(const std::string& name, std::string_view content) const {
  write_file(folder / name, content);
  permissions(folder / name, std::filesystem::perms::others_read,
              std::filesystem::perm_options::add);
}

Finished Workshop::run(Command command) const {
  command.limits = limits;
  // Landlock cannot hide a pipe, and a source that included one would wait on it for ever.
  command.sealed = true;
  command.output_bytes = 4 * kMebibyte;
  command = sandbox.confine(std::move(command));
  // Each tool may run as another user, who must be able to read what the last one wrote.
  command.prepare = [enter = command.prepare] {
    umask(S_IWGRP | S_IWOTH);
    if (enter) enter();
  };
  return run_program(command);
}

Finished Workshop::run_host_tool(const std::vector<std::string>& arguments,
                                 const std::string& name) const {
  Command command = toolkit.nvcc_command({}, folder);
  command.argv = {toolkit.host_compiler};
  if (!name.empty()) {
    // conda's tools share the prefix of their compiler's real name.
    const std::string compiler = std::filesystem::weakly_canonical(toolkit.host_compiler);
    const std::string sibling = compiler.substr(0, compiler.rfind("g++")) + name;
    command.argv = {std::filesystem::exists(sibling) ? sibling : name};
  }
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  return run(std::move(command));
}

std::string Workshop::host_tool_output(const std::vector<std::string>& arguments,
                                       const std::string& name) const {
  Finished tool = run_host_tool(arguments, name);
  if (!tool.exit.succeeded()) {
    throw CannotJudge(fmt::format("{} {}: {}", name.empty() ? "the host compiler" : name,
                                  tool.exit.describe(), presentable(tool.err)));
  }
  return std::move(tool.out);
}

std::vector<std::string> host_code_flags() {
  // ThreadSanitizer's pass puts in the calls, but its library is not used.
  return {"-gdwarf-4",
          "-g",
          "-fPIC",
          "-fno-plt",
          "-fsanitize=thread",
          "--param=tsan-instrument-func-entry-exit=0",
          "--param=tsan-distinguish-volatile=1",
          "-U__SANITIZE_THREAD__",
          "-Wno-tsan"};
}

std::vector<Finding> findings_from(const Finished& tool, const std::vector<UserFile>& files) {
  const std::string log = tool.err + tool.out;
  std::vector<Finding> findings;
  for (const UserFile& file : files) {
    std::vector<Finding> seen = read_diagnostics(log, {file.text, file.name, file.name});
    if (tool.exit.succeeded()) {
      findings.insert(findings.end(), seen.begin(), seen.end());
    } else if (findings.empty() || (findings[0].labels.empty() && !seen[0].labels.empty())) {
      // Errors are shown as seen from the file that has the first.
      findings = std::move(seen);
    }
  }
  if (tool.exit.succeeded() || has_error(findings)) return findings;
  if (const auto twice = between(log, "multiple definition of `", "'"); !twice.empty()) {
    return {{.kind = Kind::kCompileError,
             .message = presentable(fmt::format("{} is defined in two files", twice))}};
  }
  throw CannotJudge(fmt::format("the compiler {}: {}", tool.exit.describe(), presentable(log)));
}

}  // namespace cdplab::compile
