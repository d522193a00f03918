#include "cudart/user_code.hpp"

#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <vector>

#include "cudart/link.hpp"

namespace cdplab::cudart {
namespace {

// Never destroyed, since the program's destructors call the runtime.
std::vector<wire::Range>* user_ranges = nullptr;
std::array<char, 32> answer_path;

std::uint64_t line_of(std::uint64_t instruction) {
  if (user_ranges == nullptr) return 0;
  const std::uint64_t line = instruction - program_start();
  const auto range = std::ranges::upper_bound(*user_ranges, line, {}, &wire::Range::end);
  return range != user_ranges->end() && range->begin <= line ? line : 0;
}

// Gives each frame's line and stack pointer, from the innermost, until the answer is false.
template <typename Visit>
void walk_stack(Visit visit) {
  const auto step = [](_Unwind_Context* frame, void* visitor) {
    int is_interrupted = 0;
    const std::uint64_t next = _Unwind_GetIPInfo(frame, &is_interrupted);
    const bool goes_on = (*static_cast<Visit*>(visitor))(
        line_of(is_interrupted != 0 ? next : next - 1), _Unwind_GetCFA(frame));
    return goes_on ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(step, &visit);
}

}  // namespace

void set_answer_name(int descriptor) {
  std::snprintf(answer_path.data(), answer_path.size(), "/proc/self/fd/%d", descriptor);
}

const char* answer_name() { return answer_path.data(); }

void add_user_code(std::span<const wire::Range> ranges) {
  auto* all = new std::vector(user_ranges == nullptr ? std::vector<wire::Range>() : *user_ranges);
  all->insert(all->end(), ranges.begin(), ranges.end());
  std::swap(all, user_ranges);
  delete all;
}

std::uint64_t program_start() {
  const link_map* loaded = _r_debug.r_map;
  while (the_link.is_in_lab && loaded != nullptr &&
         std::strcmp(loaded->l_name, answer_name()) != 0) {
    loaded = loaded->l_next;
  }
  return loaded == nullptr ? 0 : loaded->l_addr;
}

std::uint64_t line_before(const void* return_address) {
  return line_of(reinterpret_cast<std::uint64_t>(return_address) - 1);
}

std::uint64_t current_line() {
  std::uint64_t found = 0;
  if (the_link.is_in_lab && program_start() == 0) return found;  // The answer is not loaded yet.
  walk_stack([&](std::uint64_t line, std::uint64_t /*bottom*/) { return (found = line) == 0; });
  return found;
}

std::uint64_t calling_line(const void* return_address) {
  const std::uint64_t direct = line_before(return_address);
  return direct != 0 ? direct : current_line();
}

std::optional<wire::Location> frame_at(std::uint64_t address) {
  std::optional<wire::Location> found;
  std::uint64_t inner_line = 0;
  std::uint64_t inner_bottom = ~std::uint64_t{0};
  walk_stack([&](std::uint64_t line, std::uint64_t bottom) {
    if (inner_bottom <= address && address < bottom) {
      found = {.area = wire::Location::Area::kFrame, .base = bottom, .line = inner_line};
    }
    inner_line = line;
    inner_bottom = bottom;
    return bottom <= address;
  });
  return found;
}

}  // namespace cdplab::cudart
