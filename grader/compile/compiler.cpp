#include "compile/compiler.hpp"

#include <algorithm>
#include <optional>

#include "compile/builder.hpp"
#include "compile/contract.hpp"
#include "compile/diagnostics.hpp"
#include "compile/source.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

bool defines_kernel(const ptx::Module& module, const std::string& name) {
  return std::ranges::any_of(module.functions, [&](const ptx::Function& function) {
    return function.name == name && function.is_kernel && function.is_defined;
  });
}

/// An error that has no line in the source may come from the contract's lines after it.
bool is_all_in_source(const std::vector<Finding>& errors, const Build& build) {
  return build.hit_limit ||
         (!contains(build.log, kContractName) && !contains(build.log, "At end of source") &&
          std::ranges::none_of(errors, [](const Finding& error) { return error.labels.empty(); }));
}

std::optional<Finding> unmet_demand(Builder& builder, const Request& request,
                                    const std::string& text) {
  for (const Demand& demand : request.demands) {
    ptx::Module unused;
    const Unit unit{text + demand_lines(demand), request.headers, false, request.has_host_entry};
    if (builder.build(unit, unused).ptx.empty()) return explain_unmet_demand(request, demand);
  }
  return std::nullopt;
}

/// One build holds both forms of the device code.
Compiled compile_host_entry(Builder& builder, const Request& request, const SourceFile& source) {
  const std::string text(source.text);
  ptx::Module module;
  const Build build =
      builder.build({text + host_contract_lines(request), request.headers, false, true}, module);
  std::vector<Finding> findings = read_diagnostics(build.log, source);
  if (build.ptx.empty()) {
    if (is_all_in_source(findings, build)) return {.findings = findings};
    const Build alone = builder.build({text, request.headers, false, true}, module);
    if (alone.ptx.empty()) return {.findings = read_diagnostics(alone.log, source)};
    if (auto unmet = unmet_demand(builder, request, text)) return {.findings = {*unmet}};
    return {.findings = {explain_broken_host_contract(request, text)}};
  }
  if (has_error(findings)) findings.clear();
  auto host = std::make_shared<HostProgram>(decode_program(build.host));
  host->files.front().name = request.display_name;
  host->files.front().text = text;
  if (request.optimized) return {.ptx = host->optimized_ptx, .findings = findings, .host = host};
  return {.ptx = build.ptx, .module = std::move(module), .findings = findings, .host = host};
}

}  // namespace

Compiler::Compiler(Options options) : options_(std::move(options)) {}
Compiler::Compiler(Compiler&&) noexcept = default;
Compiler& Compiler::operator=(Compiler&&) noexcept = default;
Compiler::~Compiler() = default;

Compiled Compiler::compile(const Request& request) {
  const std::string text = source_text(request.source);
  if (auto problem = why_not_source(text, request.display_name)) return {.findings = {*problem}};
  if (!builder_) builder_ = std::make_unique<Builder>(options_);
  const SourceFile source{text, kSourceName, request.display_name};
  if (request.has_host_entry) {
    Compiled compiled = compile_host_entry(*builder_, request, source);
    compiled.is_own_work = options_.is_own_work;
    return compiled;
  }

  ptx::Module module;
  const Build build =
      builder_->build({text + contract_lines(request), request.headers, request.optimized}, module);
  std::vector<Finding> findings = read_diagnostics(build.log, source);
  const std::string entry = chosen_entry(build.ptx);
  if (!entry.empty() && (request.optimized || defines_kernel(module, entry))) {
    remove_contract(module);
    // A source can print what looks like an error, with #pragma message.
    if (has_error(findings)) findings.clear();
    return {build.ptx, std::move(module), entry, findings};
  }
  if (build.ptx.empty() && is_all_in_source(findings, build)) return {.findings = findings};

  const Build alone = builder_->build({text, request.headers}, module);
  if (alone.ptx.empty()) return {.findings = read_diagnostics(alone.log, source)};
  if (auto unmet = unmet_demand(*builder_, request, text)) return {.findings = {*unmet}};
  return {.findings = {explain_broken_contract(request, module)}};
}

}  // namespace cdplab::compile
