#include "cudart/runtime/mapped_memory.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace cdplab::cudart {
namespace {

// Pointers are followed through structs, but not through arrays or to the end of a long list.
constexpr std::size_t kLargestStruct = 256;
constexpr std::size_t kMostFollowedWords = 1024;

// Any of them may be a pointer.
void append_words(std::vector<sim::Address>& words, const void* memory, std::size_t bytes) {
  const std::size_t count = bytes / sizeof(sim::Address);
  if (count == 0) return;
  words.resize(words.size() + count);
  std::memcpy(&words[words.size() - count], memory, count * sizeof(sim::Address));
}

std::vector<sim::Address> argument_words(const sim::KernelLaunch& launch) {
  std::vector<sim::Address> words;
  append_words(words, launch.arguments.data(), launch.arguments.size());
  return words;
}

void watch_launch(Context& context, const sim::KernelLaunch& launch,
                  const SourceLocation& queued_at) {
  std::vector<sim::Address> words = argument_words(launch);
  for (const Block& variable : context.managed_variables) words.push_back(variable.start);
  for (std::size_t next = 0; next < words.size(); ++next) {
    const Block* block = mapped_block(context, words[next]);
    if (block == nullptr) continue;
    if (block->size <= kLargestStruct && words.size() < kMostFollowedWords &&
        !context.early_access.is_closed(block->start, block->size)) {
      append_words(words, pointer_to(block->start), block->size);
    }
    context.early_access.watch(*block, block->start, block->size, queued_at);
  }
}

}  // namespace

const Block* mapped_block(const Context& context, sim::Address address) {
  for (const Block& variable : context.managed_variables) {
    if (address - variable.start < variable.size) return &variable;
  }
  const Block* block = context.memory.find(address);
  if (block == nullptr || block->is_freed) return nullptr;
  const bool is_mapped =
      block->sort == Block::Sort::kManaged || block->sort == Block::Sort::kPinned;
  return is_mapped ? block : nullptr;
}

void watch_mapped_memory(Context& context, const sim::Work& work, const SourceLocation& queued_at) {
  if (const auto* launch = std::get_if<sim::KernelLaunch>(&work)) {
    watch_launch(context, *launch, queued_at);
  } else if (const auto* copy = std::get_if<sim::Copy>(&work)) {
    if (const Block* block = mapped_block(context, copy->from)) {
      context.early_access.watch_source(*block, copy->from, copy->bytes, queued_at);
    }
    if (const Block* block = mapped_block(context, copy->to)) {
      context.early_access.watch(*block, copy->to, copy->bytes, queued_at);
    }
  } else if (const auto* fill = std::get_if<sim::Fill>(&work)) {
    if (const Block* block = mapped_block(context, fill->to)) {
      context.early_access.watch(*block, fill->to, fill->bytes, queued_at);
    }
  }
}

bool is_given_freed_block(const Context& context, const sim::Work& work) {
  const auto* launch = std::get_if<sim::KernelLaunch>(&work);
  if (launch == nullptr || !context.memory.has_freed()) return false;
  return std::ranges::any_of(argument_words(*launch), [&](sim::Address word) {
    const Block* block = context.memory.find(word);
    return block != nullptr && block->is_freed;
  });
}

}  // namespace cdplab::cudart
