#include "explain/layouts.hpp"

#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "ptx/debug_info.hpp"
#include "sim/decode/names.hpp"
#include "sim/machine.hpp"

namespace cdplab::explain {
namespace {

using Sort = ptx::SourceType::Sort;

/// The numbers and pointers inside a type.
class Leaves {
 public:
  struct Leaf {
    Member member;
    const ptx::SourceType* type = nullptr;
  };

  Leaves(const ptx::DebugInfo& info, ptx::TypeId type, const std::string& name) : info_(info) {
    add(type, name, 0, 0);
  }

  std::vector<Leaf> all;

 private:
  /// A type may be huge, or claim to contain itself.
  static constexpr int kMostParts = 8192;
  static constexpr int kDeepest = 16;

  void add(ptx::TypeId id, const std::string& name, std::size_t offset, int depth) {
    if (parts_++ >= kMostParts || depth > kDeepest) return;
    const ptx::SourceType& type = info_.types[id];
    if (type.sort == Sort::kRecord) {
      for (const ptx::Member& member : type.members) {
        const char* dot = name.empty() || member.name.empty() ? "" : ".";
        add(member.type, name + dot + member.name, offset + member.offset, depth + 1);
      }
    } else if (type.sort == Sort::kArray) {
      for (std::size_t i = 0; i < type.count && parts_ < kMostParts; ++i) {
        add(type.element, fmt::format("{}[{}]", name, i),
            offset + i * info_.types[type.element].size, depth + 1);
      }
    } else {
      all.push_back({{name, offset, type.size}, &type});
    }
  }

  const ptx::DebugInfo& info_;
  int parts_ = 0;
};

/// @param shape Starts with the extent of the block itself, if @p id is that of one element.
std::optional<Array> layout_of(const ptx::DebugInfo& info, ptx::TypeId id, std::string name,
                               std::vector<std::uint32_t> shape) {
  constexpr std::size_t kMostAxes = 8;
  for (; info.types[id].sort == Sort::kArray && shape.size() < kMostAxes;
       id = info.types[id].element) {
    shape.push_back(std::uint32_t(info.types[id].count));
  }
  const ptx::SourceType& type = info.types[id];
  if (type.size == 0) return std::nullopt;
  Array array{.name = std::move(name), .element_bytes = type.size};
  if (shape.size() > 1) array.shape = std::move(shape);
  if (type.sort != Sort::kRecord) return array;
  for (Leaves::Leaf& leaf : Leaves(info, id, "").all) array.members.push_back(leaf.member);
  return array;
}

std::optional<Array> layout_of_variable(const sim::Region& region, const ptx::DebugInfo& info) {
  const auto fits = [&](const ptx::SourceVariable& variable) {
    return !variable.symbol.empty() && sim::variable_name(variable.symbol) == region.name &&
           info.types[variable.type].size == region.size;
  };
  for (const ptx::SourceVariable& variable : info.globals) {
    if (fits(variable)) return layout_of(info, variable.type, region.name, {});
  }
  for (const auto& [symbol, function] : info.functions) {
    for (const ptx::SourceScope& scope : function.scopes) {
      for (const ptx::SourceVariable& variable : scope.variables) {
        if (fits(variable)) return layout_of(info, variable.type, region.name, {});
      }
    }
  }
  return std::nullopt;
}

std::optional<Array> layout_of_pointee(const sim::Region& region, const sim::KernelLaunch& launch,
                                       const sim::Function& kernel, const ptx::DebugInfo& info) {
  const auto function = info.functions.find(kernel.symbol);
  if (function == info.functions.end()) return std::nullopt;
  std::vector<std::uint64_t> sizes;
  sizes.reserve(kernel.kernel.parameters.size());
  for (const auto& parameter : kernel.kernel.parameters) sizes.push_back(parameter.size);
  const auto parameters = info.parameters_of(function->second, sizes);
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i] == nullptr) continue;
    for (const Leaves::Leaf& leaf : Leaves(info, parameters[i]->type, parameters[i]->name).all) {
      const std::size_t at = kernel.kernel.parameters[i].offset + leaf.member.offset;
      sim::Address address = 0;
      if (leaf.type->sort != Sort::kPointer || at + sizeof address > launch.arguments.size())
        continue;
      std::memcpy(&address, &launch.arguments[at], sizeof address);
      const ptx::SourceType& target = info.types[leaf.type->element];
      // A struct that does not fill the block may be a header, with other data after it.
      const bool is_whole = target.size != 0 && region.size % target.size == 0;
      if (address != region.start || (target.sort == Sort::kRecord && !is_whole)) continue;
      return layout_of(info, leaf.type->element, leaf.member.name,
                       {is_whole ? std::uint32_t(region.size / target.size) : 0});
    }
  }
  return std::nullopt;
}

}  // namespace

void Layouts::learn(const sim::Region& region, sim::TaskId grid, const sim::Machine& machine) {
  const sim::Task* task = machine.tasks.find(grid);
  const auto* launch = task == nullptr ? nullptr : std::get_if<sim::KernelLaunch>(&task->work);
  if (launch == nullptr || of(region) != nullptr) return;
  const sim::Function& kernel = machine.code.functions[launch->kernel];
  const auto& source = machine.code.sources[kernel.module];
  if (source == nullptr) return;
  const bool is_variable =
      region.kind == sim::RegionKind::kShared || region.id < machine.code.globals.size();
  std::optional<Array> layout = is_variable
                                    ? layout_of_variable(region, source->info())
                                    : layout_of_pointee(region, *launch, kernel, source->info());
  if (layout) learned_[key_of(region)] = std::move(*layout);
}

const Array* Layouts::of(const sim::Region& region) const {
  const Key key = key_of(region);
  if (const auto given = given_.find(region.id); !key.first && given != given_.end())
    return given->second;
  const auto learned = learned_.find(key);
  return learned == learned_.end() ? nullptr : &learned->second;
}

}  // namespace cdplab::explain
