#include "compile/contract.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/code_tokens.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

/// So that `#define float double` changes the student's kernel but not what is asked for.
std::string undefine_words(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t size = std::ranges::find_if_not(text, is_word_character) - text.begin();
    if (size > 0 && std::isdigit(text.front()) == 0) {
      lines += fmt::format("#undef {}\n", text.substr(0, size));
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return lines;
}

std::vector<Label> label_at(const ptx::Function& function, const Request& request,
                            const ptx::Module& module, const std::string& text) {
  for (const ptx::Instruction& instruction : function.instructions) {
    for (const ptx::Location& where : instruction.locations) {
      const auto file = module.files.find(where.file);
      if (file == module.files.end() || !file->second.ends_with(kSourceName)) continue;
      return {{{request.display_name, int(where.line), 0}, presentable(text)}};
    }
  }
  return {};
}

}  // namespace

std::string demand_lines(const Demand& demand) {
  return fmt::format("\n#include <cstddef>\nstatic_assert({});\n", demand.condition);
}

Finding explain_unmet_demand(const Request& request, const Demand& demand) {
  return {.kind = Kind::kWrongSignature,
          .message = fmt::format("{} must declare `{}`", request.display_name, demand.declaration),
          .why = "the lab lays out its data to suit this declaration.",
          .fix = "restore the skeleton's declaration, or its #include."};
}

std::string contract_lines(const Request& request) {
  const std::string types = fmt::to_string(fmt::join(request.parameter_types, ", "));
  std::string demands;
  for (const Demand& demand : request.demands) demands += demand_lines(demand);
  // The assertion keeps a stray `static` at the end of the source from joining what follows.
  return fmt::format(
      "\n\n#line 1 \"{0}\"\n{1}static_assert(true);\n__device__ void (*{0})({2}) = {3};\n{4}",
      kContractName, undefine_words(types), types, request.kernel, demands);
}

std::string chosen_entry(std::string_view ptx) {
  return std::string(between(ptx, fmt::format(".u64 {} = ", kContractName), ";"));
}

void remove_contract(ptx::Module& module) {
  std::erase_if(module.variables,
                [](const auto& variable) { return variable.name == kContractName; });
}

Finding explain_broken_contract(const Request& request, const ptx::Module& module) {
  const std::string wanted = fmt::format("__global__ void {}({})", request.kernel,
                                         fmt::join(request.parameter_types, ", "));
  Finding finding{
      .kind = Kind::kMissingKernel,
      .message = fmt::format("{} has no kernel named {}", request.display_name, request.kernel),
      .why = "the lab launches this kernel by its name, with these arguments.",
      .fix = fmt::format("define it, outside any namespace, as {}.", wanted)};
  std::vector<std::string> kernels;
  for (const ptx::Function& function : module.functions) {
    if (!function.is_defined) continue;
    const std::string name = bare_name(function.name);
    if (function.is_kernel) kernels.push_back(name);
    if (name != request.kernel) continue;
    const std::string found = demangled(function.name);
    finding.kind = Kind::kWrongSignature;
    finding.message = fmt::format("{} must be declared as {}", name, wanted);
    finding.fix = "restore the skeleton's declaration. Helpers of your own can have any signature.";
    finding.labels = label_at(function, request, module,
                              !function.is_kernel    ? "this is not a __global__ function"
                              : contains(found, "(") ? "this is " + found
                                                     : "its parameters differ");
    if (function.is_kernel) break;
  }
  if (finding.kind == Kind::kMissingKernel && !kernels.empty()) {
    finding.notes.push_back(presentable(fmt::format("it has: {}", fmt::join(kernels, ", "))));
  }
  return finding;
}

std::string host_contract_lines(const Request& request) {
  const std::string types = fmt::to_string(fmt::join(request.parameter_types, ", "));
  std::vector<std::string> values;
  values.reserve(request.parameter_types.size());
  for (const std::string& type : request.parameter_types) {
    values.push_back(fmt::format("*({}*)cdplab_arguments[{}]", type, values.size()));
  }
  std::string demands;
  for (const Demand& demand : request.demands) demands += demand_lines(demand);
  return fmt::format(
      "\n\n#line 1 \"{0}\"\n{1}static_assert(true);\n"
      "extern \"C\" void cdplab_entry(void** cdplab_arguments) {{\n"
      "  static_cast<void (*)({2})>({3})({4});\n}}\n{5}",
      kContractName, undefine_words(types), types, request.kernel, fmt::join(values, ", "),
      demands);
}

Finding explain_broken_host_contract(const Request& request, std::string_view source) {
  const std::string wanted =
      fmt::format("void {}({})", request.kernel, fmt::join(request.parameter_types, ", "));
  Finding finding{
      .kind = Kind::kMissingKernel,
      .message = fmt::format("{} has no function named {}", request.display_name, request.kernel),
      .why = "the lab calls this host function by its name, with these arguments.",
      .fix = fmt::format("define it, outside any namespace, as {}.", wanted)};
  const std::vector<std::string_view> tokens = code_tokens(source);
  const auto name = std::ranges::find(tokens, request.kernel);
  if (name == tokens.end()) return finding;
  const auto line = 1 + std::count(source.data(), name->data(), '\n');
  finding.kind = Kind::kWrongSignature;
  finding.message =
      fmt::format("{} must be a host function, declared as {}", request.kernel, wanted);
  finding.labels = {{{request.display_name, int(line)}, "this differs"}};
  return finding;
}

}  // namespace cdplab::compile
