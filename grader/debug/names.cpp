#include "debug/names.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cdplab::debug {
namespace {

bool is_hosts_array(const sim::Region& region) {
  return !region.name.empty() &&
         (region.kind == sim::RegionKind::kDevice || region.kind == sim::RegionKind::kMapped);
}

}  // namespace

std::vector<const Variable*> Names::visible() const {
  std::vector<const Variable*> variables;
  if (frame_.thread == nullptr) return variables;
  const std::vector<Scope>& scopes = frame_.thread->frames[frame_.frame].map->scopes;
  for (std::uint32_t at = frame_.position.scope;; at = scopes[at].parent) {
    for (const Variable& each : scopes[at].variables) {
      const bool is_declared =
          each.source->is_parameter || each.source->line <= frame_.position.line.number;
      const auto hides_it = [&](const Variable* inner) { return inner->name == each.name; };
      if (is_declared && std::ranges::none_of(variables, hides_it)) variables.push_back(&each);
    }
    if (at == 0 || !scopes[at].inlined.empty()) return variables;
  }
}

Value Names::value_of(const Variable& variable) const {
  using enum Variable::Home;
  Type type(*variable.info, variable.source->type);
  const ThreadImage* thread = frame_.thread.get();
  const FrameImage* frame = thread == nullptr ? nullptr : &thread->frames[frame_.frame];
  const sim::Address arguments = sim::in_window(sim::Window::kArguments, 0);
  const bool is_as_passed =
      variable.argument && (!frame->has_begun || variable.home == kNowhere ||
                            (variable.home == kRegisters &&
                             frame->held[variable.index].state == Held::State::kNeverWritten));
  if (is_as_passed) return {type, arguments + *variable.argument};
  switch (variable.home) {
    case kNowhere: break;
    case kConstant: return Value::of(type, variable.source->constant);
    case kArguments: return {type, arguments + variable.offset};
    case kGlobal:
      return {type, replay_.machine().memory.regions()[variable.index].start + variable.offset};
    case kFrame:
      return {type, sim::owned_by(sim::Window::kLocal, thread->serial) +
                        sim::slot_address(std::uint32_t(frame_.frame)) +
                        sim::Address(frame->function->windows.start_of(0)) + variable.offset};
    case kShared:
      if (variable.index == sim::kDynamicSharedSlot && type.element()->size != 0)
        type = type.element().array(thread->launch.shared_bytes / type.element()->size);
      return {type, sim::owned_by(sim::Window::kShared, thread->block_serial) +
                        sim::slot_address(variable.index)};
    case kRegisters: {
      const Held& held = frame->held[variable.index];
      if (held.state != Held::State::kSet) return {type};
      return variable.source->is_indirect ? Value{type, held.bits + variable.offset}
                                          : Value::of(type, held.bits);
    }
  }
  return {.type = type, .is_kept = false};
}

Value Names::array_in(const sim::Region& region) const {
  const Variable* parameter = replay_.parameter_for(region);
  Type element = Type::kInt;
  if (parameter != nullptr) element = Type(*parameter->info, parameter->source->type).element();
  return {element.array(region.size / std::max<std::uint64_t>(element->size, 1)), region.start};
}

bool Names::is_in_reach(const Variable& global) const {
  if (global.home != Variable::Home::kShared) return global.home == Variable::Home::kGlobal;
  return frame_.thread != nullptr &&
         std::ranges::any_of(frame_.thread->frames, [&](const FrameImage& frame) {
           return std::ranges::count(frame.function->shared_slots, global.index) > 0;
         });
}

std::vector<NamedValue> Names::locals() const {
  std::vector<const Variable*> variables = visible();
  std::ranges::stable_sort(variables, {}, [](const Variable* each) {
    return each->source->is_parameter ? 0 : each->source->line;
  });
  std::vector<NamedValue> values;
  values.reserve(variables.size());
  for (const Variable* each : variables)
    values.push_back(
        {each->name, memory_.referent_of(value_of(*each)), each->source->is_parameter});
  return values;
}

std::vector<NamedValue> Names::globals() const {
  std::vector<NamedValue> values;
  const auto is_new = [&](const std::string& name) {
    return !name.empty() && std::ranges::count(values, name, &NamedValue::name) == 0;
  };
  for (const Variable& each : replay_.map().globals()) {
    if (is_in_reach(each) && is_new(each.name)) values.push_back({each.name, value_of(each)});
  }
  const std::deque<sim::Region>& regions = replay_.machine().memory.regions();
  for (const sim::Region& region : regions) {
    const bool is_typed = replay_.parameter_for(region) != nullptr;
    if (is_hosts_array(region) && region.is_live && is_typed && is_new(region.name))
      values.push_back({region.name, array_in(region)});
  }
  return values;
}

std::optional<Value> Names::find_declared(std::string_view name) const {
  const std::vector<const Variable*> variables = visible();
  for (const Variable* each : variables) {
    if (each->name == name) return memory_.referent_of(value_of(*each));
  }
  for (const Variable* each : variables) {
    if (each->name != "this" || each->home == Variable::Home::kNowhere) continue;
    if (auto member = memory_.member_of(memory_.element_of(value_of(*each), 0), name))
      return member;
  }
  for (const Variable& each : replay_.map().globals()) {
    if (each.name == name && is_in_reach(each)) return value_of(each);
  }
  return std::nullopt;
}

std::optional<Value> Names::find_builtin(std::string_view name) const {
  if (frame_.thread == nullptr) return std::nullopt;
  const sim::KernelLaunch& launch = frame_.thread->launch;
  const sim::ThreadId id = frame_.thread->id;
  for (const auto& [word, shape] :
       {std::pair("threadIdx", launch.block.coordinates(id.thread)),
        std::pair("blockIdx", launch.grid.coordinates(id.block)),
        std::pair("blockDim", launch.block), std::pair("gridDim", launch.grid)}) {
    if (name != word) continue;
    Value value{.type = Type::kDim3, .bytes = Bytes(sizeof shape)};
    std::memcpy(value.bytes.data(), &shape, sizeof shape);
    return value;
  }
  const GridIndex grid = replay_.recorder().reference_to(id).grid;
  for (const auto& [word, number] :
       {std::pair("thread", id.thread), std::pair("block", id.block), std::pair("grid", grid),
        std::pair("depth", replay_.recorder().grids()[grid].depth),
        std::pair("lane", id.thread % sim::kWarpSize),
        std::pair("warp", id.thread / sim::kWarpSize), std::pair("warpSize", sim::kWarpSize)}) {
    if (name == word) return Value::of(Type::kInt, number);
  }
  return std::nullopt;
}

std::optional<Value> Names::find_enumerator(std::string_view name) const {
  for (const auto& source : replay_.map().sources()) {
    for (ptx::TypeId id = 0; source != nullptr && id < source->info().types.size(); ++id) {
      for (const auto& [number, word] : source->info().types[id].enumerators) {
        if (word == name) return Value::of({source->info(), id}, number);
      }
    }
  }
  return std::nullopt;
}

std::optional<Value> Names::find(std::string_view name) const {
  if (name.starts_with('$')) return find_builtin(name.substr(1));
  if (const std::size_t scope = name.rfind("::"); scope != name.npos) name.remove_prefix(scope + 2);
  if (std::optional<Value> value = find_declared(name)) return value;
  if (std::optional<Value> value = find_builtin(name)) return value;
  const sim::Region* latest = nullptr;
  for (const sim::Region& region : replay_.machine().memory.regions()) {
    if (is_hosts_array(region) && region.name == name) latest = &region;
  }
  return latest != nullptr ? array_in(*latest) : find_enumerator(name);
}

}  // namespace cdplab::debug
