#include "sim/program.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/errors.hpp"
#include "model/h100.hpp"
#include "sim/address.hpp"
#include "sim/code.hpp"
#include "sim/decode/function.hpp"
#include "sim/decode/names.hpp"
#include "sim/exec/handlers.hpp"
#include "sim/runtime/call.hpp"

namespace cdplab::sim {
namespace {

/// Gives each symbol of each module a meaning, as a device linker does.
class Linker {
 public:
  Linker(std::span<const ptx::Module> modules, Code& code) : modules_(modules), code_(code) {
    code_.sites.emplace_back();
    code_.shared.push_back({"dynamic shared memory"});
    code_.symbols.resize(modules.size());
    for (const ptx::Module& module : modules) code_.sources.push_back(module.source);
  }

  void link(const UserFiles& user_files) {
    using enum ptx::Linkage;
    for (const ptx::Linkage linkage : {kVisible, kWeak, kInternal, kExtern}) {
      for (std::size_t module = 0; module < modules_.size(); ++module) declare(module, linkage);
    }
    for (const auto& [module, source, index] : variables_)
      relocate(module, *source, code_.globals[index]);
    LiteralPool literals(code_.literals);
    for (std::size_t module = 0; module < modules_.size(); ++module) {
      FunctionDecoder decoder(code_, literals, code_.symbols[module], modules_[module], user_files);
      for (const auto& [home, source, index] : bodies_) {
        if (home == module) decoder.decode(*source, code_.functions[index]);
      }
    }
    for (Function& function : code_.functions) {
      if (is_runtime_wrapper(function))
        function.runtime = code_.functions[*function.calls[0].callee].runtime;
    }
    for (const Function& function : code_.functions)
      launch_sites_.push_back(first_launch_in(function));
    for (Function& function : code_.functions) {
      if (function.is_kernel) survey(function.kernel);
    }
  }

 private:
  template <class Source>
  struct Definition {
    std::size_t module;
    const Source* source;
    std::uint32_t index;
  };

  void declare(std::size_t module, ptx::Linkage linkage) {
    for (const ptx::Function& function : modules_[module].functions) {
      const ptx::Linkage own = function.is_defined ? function.linkage : ptx::Linkage::kExtern;
      if (own == linkage)
        bind(module, function.name, linkage, [&] { return add(module, function); });
    }
    for (const ptx::Variable& variable : modules_[module].variables) {
      if (variable.linkage == linkage)
        bind(module, variable.name, linkage, [&] { return add(module, variable); });
    }
  }

  /// The first definition of an exported name serves all modules.
  template <class Add>
  void bind(std::size_t module, const std::string& name, ptx::Linkage linkage, const Add& add) {
    const bool is_exported = linkage != ptx::Linkage::kInternal;
    const auto known = is_exported ? exported_.find(name) : exported_.end();
    const std::optional<Symbol> symbol = known != exported_.end() ? known->second : add();
    if (!symbol) return;
    code_.symbols[module].emplace(name, *symbol);
    if (is_exported) exported_.emplace(name, *symbol);
  }

  std::optional<Symbol> add(std::size_t module, const ptx::Function& source) {
    Function& function = code_.functions.emplace_back();
    function.id = FunctionId(code_.functions.size() - 1);
    function.name = function_name(source.name);
    function.symbol = source.name;
    function.module = module;
    function.is_kernel = source.is_kernel;
    if (source.is_kernel) {
      function.kernel = {.id = function.id,
                         .name = function.name,
                         .max_threads = std::uint32_t(source.max_threads)};
      lay_out_arguments(source, function.kernel);
    }
    if (source.is_defined) {
      bodies_.push_back({module, &source, function.id});
    } else {
      function.runtime = find_runtime_function(source.name);
    }
    return Symbol{Symbol::Sort::kFunction, function.id};
  }

  std::optional<Symbol> add(std::size_t module, const ptx::Variable& source) {
    const bool is_extern = source.linkage == ptx::Linkage::kExtern;
    if (source.space == ptx::Space::kShared) {
      if (is_extern) return Symbol{Symbol::Sort::kShared, kDynamicSharedSlot};
      require(code_.shared.size() < kMaxSlots && source.size <= kMaxSlotBytes);
      code_.shared.push_back({variable_name(source.name), std::uint32_t(source.size)});
      return Symbol{Symbol::Sort::kShared, std::uint32_t(code_.shared.size() - 1)};
    }
    if (is_extern) return std::nullopt;
    const std::string name = variable_name(source.name);
    const auto index = std::uint32_t(code_.globals.size());
    code_.globals.push_back({.name = name,
                             .size = source.size,
                             .initial = source.initial,
                             .is_constant = source.space == ptx::Space::kConst || name.empty(),
                             .is_managed = source.is_managed});
    variables_.push_back({module, &source, index});
    return Symbol{Symbol::Sort::kGlobal, index};
  }

  void relocate(std::size_t module, const ptx::Variable& source, GlobalVariable& variable) const {
    for (const ptx::Relocation& where : source.relocations) {
      const Symbol* target = code_.find(where.symbol, module);
      if (target == nullptr || target->sort == Symbol::Sort::kShared) {
        throw CannotJudge("the initial value of `" + variable.name + "` refers to `" +
                          where.symbol + "`, which the simulator cannot find");
      }
      variable.pointers.push_back({where, target->sort == Symbol::Sort::kFunction, target->index});
    }
  }

  /// CUDA's headers wrap each call of the device runtime in a function that only passes it on.
  /// Unoptimised, those are a third of the work of a launch.
  [[nodiscard]] bool is_runtime_wrapper(const Function& function) const {
    if (function.is_kernel || function.calls.size() != 1 || !function.calls[0].callee) return false;
    const Function& callee = code_.functions[*function.calls[0].callee];
    return callee.runtime != nullptr && callee.name == function.name &&
           std::ranges::all_of(function.ops, [](const Op& op) { return op.site == 0; }) &&
           std::ranges::equal(function.parameters, function.calls[0].arguments, {},
                              &FrameSpan::size, &FrameSpan::size);
  }

  [[nodiscard]] static bool is_launch(const Function& function) {
    return function.runtime != nullptr && function.name.starts_with("cudaLaunchDevice");
  }

  [[nodiscard]] Site first_launch_in(const Function& function) const {
    const auto launch = std::ranges::find_if(function.ops, [&](const Op& op) {
      return op.run == exec::call && is_launch(code_.functions[*function.calls[op.detail].callee]);
    });
    return launch == function.ops.end() ? 0 : launch->site;
  }

  /// Sums up what a kernel and the functions that it calls need.
  void survey(KernelInfo& kernel) {
    constexpr std::size_t kMostSurveyed = std::size_t{1} << 25;
    std::unordered_set<FunctionId> seen{kernel.id};
    std::unordered_set<std::uint32_t> shared_slots;
    std::uint32_t largest_callee = 0;
    for (std::vector<FunctionId> open{kernel.id}; !open.empty();) {
      const Function& function = code_.functions[open.back()];
      open.pop_back();
      surveyed_ += function.calls.size() + function.shared_slots.size();
      if (surveyed_ > kMostSurveyed) throw CannotJudge("too many kernels share too many functions");
      shared_slots.insert(function.shared_slots.begin(), function.shared_slots.end());
      const std::uint32_t words = function.registers + function.addressable_bytes / 4;
      if (function.is_kernel) {
        kernel.variables = words;
      } else {
        largest_callee = std::max(largest_callee, words);
      }
      kernel.launches_grids = kernel.launches_grids || is_launch(function);
      if (kernel.launch_site == 0) kernel.launch_site = launch_sites_[function.id];
      for (const CallSite& call : function.calls) {
        if (call.callee && seen.insert(*call.callee).second) open.push_back(*call.callee);
      }
    }
    kernel.variables += largest_callee;
    for (const std::uint32_t slot : shared_slots)
      kernel.static_shared_bytes += code_.shared[slot].size;
  }

  std::span<const ptx::Module> modules_;
  Code& code_;
  SymbolTable exported_;
  std::vector<Definition<ptx::Function>> bodies_;
  std::vector<Definition<ptx::Variable>> variables_;
  std::vector<Site> launch_sites_;  ///< By function.
  std::size_t surveyed_ = 0;
};

}  // namespace

std::uint32_t KernelInfo::most_threads() const {
  constexpr std::uint32_t kOfCard = h100::kMaxThreadsPerBlock;
  return max_threads == 0 ? kOfCard : std::min(max_threads, kOfCard);
}

const Symbol* Code::find(std::string_view name, std::size_t module) const {
  const std::string key(name);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const SymbolTable& table = symbols[(module + i) % symbols.size()];
    if (const auto found = table.find(key); found != table.end()) return &found->second;
  }
  return nullptr;
}

Program::Program(std::span<const ptx::Module> modules, const UserFiles& user_files) {
  auto code = std::make_shared<Code>();
  try {
    Linker(modules, *code).link(user_files);
  } catch (const NotSimulated&) {
    throw CannotJudge("the program has more shared variables or kernel arguments than a GPU holds");
  }
  code_ = std::move(code);
}

const KernelInfo* Program::kernel(std::string_view symbol, std::size_t module) const {
  const Symbol* found = code_->find(symbol, module);
  if (found == nullptr || found->sort != Symbol::Sort::kFunction) return nullptr;
  const Function& function = code_->functions[found->index];
  return function.is_kernel && !function.ops.empty() ? &function.kernel : nullptr;
}

const std::vector<SourceLocation>& Program::sites() const { return code_->sites; }

}  // namespace cdplab::sim
