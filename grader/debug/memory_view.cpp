#include "debug/memory_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/errors.hpp"

namespace cdplab::debug {
namespace {

/// Of one value's elements and members, at all depths.
constexpr int kMostParts = 200;

}  // namespace

std::optional<MemoryView::Block> MemoryView::shared_block_at(sim::Address address) const {
  const std::vector<sim::SharedVariable>& variables = replay_.machine().code.shared;
  const std::uint32_t slot = sim::slot_of(address);
  if (slot >= variables.size()) return std::nullopt;
  Block block{{variables[slot].name, sim::owner_of(address) | sim::slot_address(slot)},
              variables[slot].size};
  const sim::Block* owner = replay_.threads().block_numbered(std::uint32_t(address >> 32));
  if (owner == nullptr) {
    block.trouble = "is shared memory of a block that has ended";
    return block;
  }
  if (slot == sim::kDynamicSharedSlot) block.size = owner->task->launch().shared_bytes;
  if (slot < owner->shared.size() && owner->shared[slot] != nullptr) {
    block.data = owner->shared[slot]->data;
    block.written = owner->shared[slot]->written;
  }
  return block;
}

std::optional<MemoryView::Block> MemoryView::local_block_at(sim::Address address) const {
  if (thread_ == nullptr || sim::slot_of(address) >= thread_->frames.size() ||
      sim::owner_of(address) != sim::owned_by(sim::Window::kLocal, thread_->serial)) {
    return std::nullopt;
  }
  const FrameImage& frame = thread_->frames[sim::slot_of(address)];
  const sim::LocalWindows& windows = frame.function->windows;
  const std::uint32_t window = windows.window_at(address);
  if (window > windows.variables.size()) return std::nullopt;
  const std::int64_t in_window = sim::offset_in_slot(address) - windows.start_of(window);
  const std::uint32_t window_start = window == 0 ? 0 : windows.variables[window - 1].offset;
  const auto offset = std::uint64_t(window_start + in_window);

  std::string name = "local memory";
  std::uint64_t start = 0;
  std::uint64_t size = frame.bytes.size();
  for (const Scope& scope : frame.map == nullptr ? std::span<const Scope>() : frame.map->scopes) {
    for (const Variable& each : scope.variables) {
      const std::uint64_t own_size = each.info->types[each.source->type].size;
      const bool is_it =
          window == 0 ? offset - each.offset < own_size : each.offset == window_start;
      if (each.home != Variable::Home::kFrame || !is_it || each.offset > frame.bytes.size())
        continue;
      name = each.name;
      start = each.offset;
      size = std::min(own_size, frame.bytes.size() - start);
    }
  }
  return Block{{name, address - offset + start},
               size,
               frame.bytes.data() + start,
               frame.written.data() + start};
}

std::optional<MemoryView::Block> MemoryView::block_at(sim::Address address) const {
  const sim::Window window = sim::window_of(address);
  if (window == sim::Window::kShared) return shared_block_at(address);
  if (window == sim::Window::kLocal) return local_block_at(address);
  if (window == sim::Window::kArguments && thread_ != nullptr) {
    const Bytes& written = thread_->arguments_written;
    return Block{{"the arguments", sim::in_window(window, 0)},
                 thread_->launch.arguments.size(),
                 thread_->launch.arguments.data(),
                 written.empty() ? nullptr : written.data()};
  }
  const sim::Region* region = replay_.machine().memory.find(address);
  if (region == nullptr) return std::nullopt;
  return Block{analysis::Pointee::of(*region), region->size, region->data, region->written,
               region->is_live ? "" : "has been freed"};
}

std::pair<std::uint64_t, std::uint64_t> MemoryView::read(sim::Address address,
                                                         std::size_t size) const {
  const std::optional<Block> block = block_at(address);
  if (!block) {
    throw InputError(
        fmt::format("cannot read through {}", analysis::describe_other_pointer(address)));
  }
  const std::string& name = block->pointee.name;
  if (!block->trouble.empty()) throw InputError(fmt::format("{} {}", name, block->trouble));
  const std::uint64_t offset = address - block->pointee.start;
  if (size > block->size || offset > block->size - size) {
    throw InputError(fmt::format("{} is outside {}, which has {} elements",
                                 block->pointee.describe(address, size), name,
                                 block->size / std::max({block->pointee.element_bytes, size})));
  }
  std::uint64_t bits = 0;
  std::uint64_t written = ~bits;
  if (block->data == nullptr) return {bits, written};
  std::memcpy(&bits, block->data + offset, size);
  if (block->written != nullptr) std::memcpy(&written, block->written + offset, size);
  return {bits, ~written};
}

std::optional<std::uint64_t> MemoryView::bits_of(const Value& value) const {
  const ptx::SourceType& type = *value.type;
  if (!value.is_kept) throw InputError("the compiler has not kept this variable");
  if (type.sort == Type::Sort::kArray && value.address) return value.address;
  std::uint64_t bits = 0;
  if (type.sort == Type::Sort::kArray || type.sort == Type::Sort::kRecord || type.size == 0 ||
      type.size > sizeof bits) {
    throw InputError(fmt::format("a value of type {} is not a number", type.name));
  }
  const ptx::Member whole;
  const ptx::Member& member = value.member != nullptr ? *value.member : whole;
  if (value.address) {
    const auto [found, unset] = read(*value.address, type.size);
    if (ptx::field_in(member, type, unset) != 0) return std::nullopt;
    bits = found;
  } else if (value.bytes.size() >= type.size) {
    std::memcpy(&bits, value.bytes.data(), type.size);
  } else {
    return std::nullopt;
  }
  return ptx::field_in(member, type, bits);
}

Value MemoryView::element_of(const Value& sequence, std::int64_t index) const {
  const Type::Sort sort = sequence.type->sort;
  if (sort != Type::Sort::kArray && sort != Type::Sort::kPointer && sort != Type::Sort::kReference)
    throw InputError(fmt::format("a value of type {} has no elements", sequence.type->name));
  const Type element = sequence.type.element();
  const std::uint64_t offset = std::uint64_t(index) * element->size;
  if (sort == Type::Sort::kArray) return sequence.part(element, offset);
  const std::optional<std::uint64_t> address = bits_of(sequence);
  return address ? Value{element, *address + offset} : Value{element};
}

Value MemoryView::referent_of(const Value& value) const {
  return value.type->sort == Type::Sort::kReference && value.is_kept ? element_of(value, 0) : value;
}

std::optional<Value> MemoryView::member_of(const Value& record, std::string_view name,
                                           int& budget) const {
  for (const ptx::Member& member : record.type->members) {
    Value value = record.part(record.type.of(member), member.offset);
    value.member = &member;
    if (member.name == name) return referent_of(value);
    if (!member.name.empty() || --budget < 0) continue;
    if (std::optional<Value> inner = member_of(value, name, budget)) return inner;
  }
  return std::nullopt;
}

std::optional<Value> MemoryView::member_of(const Value& record, std::string_view name) const {
  int budget = kMostParts;
  return member_of(record, name, budget);
}

std::optional<Value> MemoryView::array_at(const Value& pointer) const {
  if (pointer.type->sort != Type::Sort::kPointer || !pointer.is_kept) return std::nullopt;
  const Type element = pointer.type.element();
  const std::optional<std::uint64_t> address = bits_of(pointer);
  const std::optional<Block> block = address ? block_at(*address) : std::nullopt;
  if (!block || element->size == 0 || *address - block->pointee.start >= block->size)
    return std::nullopt;
  return Value{element.array((block->size - (*address - block->pointee.start)) / element->size),
               address};
}

std::string MemoryView::pointer_text(sim::Address address, std::size_t target_bytes) const {
  const std::optional<Block> block = block_at(address);
  return block ? block->pointee.describe(address, target_bytes)
               : analysis::describe_other_pointer(address);
}

std::string MemoryView::name_of(const Value& in_memory) const {
  const sim::Address address = *in_memory.address;
  const std::optional<Block> block = block_at(address);
  if (!block) return "what " + analysis::describe_other_pointer(address) + " points to";
  const std::size_t size = in_memory.type->size;
  const analysis::Pointee& array = block->pointee;
  if (address == array.start && size == block->size && array.element_bytes != size)
    return array.name;
  const std::size_t step =
      std::max<std::size_t>(array.element_bytes != 0 ? array.element_bytes : size, 1);
  const std::string element =
      array.describe(address - (address - array.start) % step, step).substr(1);
  if (size >= step) return size == step ? element : fmt::format("{}@{}", element, size / step);
  return in_memory.member != nullptr ? element + "." + in_memory.member->name
                                     : "part of " + element;
}

std::string MemoryView::text_of(const Value& value, int& budget) const {
  const ptx::SourceType& type = *value.type;
  if (!value.is_kept) return "<not kept by the compiler>";
  if (type.sort != Type::Sort::kArray && type.sort != Type::Sort::kRecord) {
    const std::optional<std::uint64_t> bits = bits_of(value);
    if (!bits) return "<unset>";
    return ptx::format_number(type, *bits)
        .value_or(pointer_text(*bits, value.type.element()->size));
  }
  std::string text;
  const bool is_array = type.sort == Type::Sort::kArray;
  for (std::uint64_t i = 0; i < (is_array ? type.count : type.members.size()); ++i) {
    if (i > 0) text += ", ";
    if (--budget < 0) return "{" + text + "...}";
    if (is_array) {
      text += text_of(element_of(value, std::int64_t(i)), budget);
      continue;
    }
    const ptx::Member& member = type.members[i];
    Value part = value.part(value.type.of(member), member.offset);
    part.member = &member;
    text += (member.name.empty() ? "" : member.name + " = ") + text_of(part, budget);
  }
  return "{" + text + "}";
}

std::string MemoryView::text_of(const Value& value) const {
  int budget = kMostParts;
  try {
    return text_of(value, budget);
  } catch (const InputError& error) {
    return fmt::format("<{}>", error.what());
  }
}

}  // namespace cdplab::debug
