#include "sim/progress.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace cdplab::sim {
namespace {

template <class Element>
std::uint64_t hash_of(const Element* elements, std::size_t count) {
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(elements), count * sizeof(Element)});
}

std::uint64_t fingerprint_of(const Frame& frame) {
  const std::vector<RegisterRole>& roles = frame.function->roles;
  std::uint64_t hash =
      std::hash<const Op*>{}(frame.call) ^ hash_of(frame.bytes.data(), frame.bytes.size());
  for (std::size_t slot = 0; slot < roles.size(); ++slot) {
    if (roles[slot] > RegisterRole::kInert)
      hash = hash * 31 + hash_of(&frame.values[slot * frame.width], frame.width);
  }
  return hash;
}

std::uint64_t fingerprint_of(const Warp& warp, std::size_t& words_hashed) {
  std::uint64_t sum = 0;
  for (const Strand& strand : warp.strands) {
    std::uint64_t hash = strand.lanes ^ std::hash<const Op*>{}(strand.next);
    for (const Frame* frame = strand.frame; frame != nullptr; frame = frame->caller) {
      hash = hash * 31 + fingerprint_of(*frame);
      words_hashed += frame->values.size() + frame->bytes.size() / sizeof hash;
    }
    sum += hash;
  }
  return sum;
}

}  // namespace

IdleRecord& Progress::record_of(Warp& warp) const {
  if (warp.idle.since != changes_) warp.idle = {.since = changes_};
  return warp.idle;
}

bool Progress::is_spin(Warp& warp, const Op& op, Address address) {
  // A loop may poll several flags, so one read is remembered while a few others go by.
  constexpr std::uint32_t kMostFlags = 64;
  IdleRecord& idle = record_of(warp);
  if (idle.polled_by == &op && idle.polled == address) {
    idle.other_polls = 0;
    ++idle_polls_;
    return true;
  }
  if (idle.polled_by == nullptr || ++idle.other_polls > kMostFlags) {
    idle.polled_by = &op;
    idle.polled = address;
    idle.other_polls = 0;
  }
  return false;
}

std::size_t Progress::note_yield(Warp& warp) {
  // Fingerprints are costly, so only two turns in a row of every so many are compared.
  constexpr std::uint32_t kPeriod = 64;
  IdleRecord& idle = record_of(warp);
  ++idle_turns_;
  const std::uint32_t phase = idle.turns++ % kPeriod;
  if (idle.is_stuck || phase < kPeriod - 2) return 0;
  std::size_t words_hashed = 0;
  const std::uint64_t fingerprint = fingerprint_of(warp, words_hashed);
  if (phase == kPeriod - 1 && fingerprint == idle.fingerprint) {
    idle.is_stuck = true;
    ++stuck_warps_;
  }
  idle.fingerprint = fingerprint;
  return words_hashed;
}

void Progress::note_wakeup(Warp& warp) {
  IdleRecord& idle = record_of(warp);
  if (idle.is_stuck) --stuck_warps_;
  idle.is_stuck = false;
  idle.turns = 0;
}

}  // namespace cdplab::sim
