#include "analysis/record_pool.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace cdplab::analysis {
namespace {

bool is_same_operation(const Record& a, const Record& b) {
  return a.task == b.task && a.site == b.site && a.size == b.size && a.sort == b.sort &&
         a.scope == b.scope && a.role == b.role;
}

/// Whether one warp made both, with each lane at one place.
bool is_repeat(const Record& a, const Record& b) {
  return a.block == b.block && a.warp == b.warp && a.origin == b.origin && a.stride == b.stride &&
         a.bytes == b.bytes && is_same_operation(a, b);
}

/// Lets the newest record stand for a new one too, if no race could be lost by it.
bool absorb(Record& newest, const Record& record) {
  if (!is_repeat(newest, record) || (newest.time != record.time && newest.lanes != record.lanes))
    return false;
  newest.time = record.time;
  newest.lanes |= record.lanes;
  newest.last_lane = record.last_lane;
  return true;
}

std::size_t hash_of(const Record& record) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  const std::uint64_t place = std::uint64_t{record.site} << 32 | std::uint64_t{record.warp} << 16 |
                              std::uint16_t(record.origin);
  return ((block_of(record.act(0)) * kOdd + place) * kOdd + record.lanes) * kOdd >> 32;
}

/// Counts how often each byte has been seen, up to a limit.
class ByteCounter {
 public:
  explicit ByteCounter(std::size_t limit) : seen_(limit) {}

  /// @return Whether any of the bytes was still below the limit.
  bool count(ByteMask bytes) {
    if ((bytes & ~seen_.back()) == 0) return false;
    for (auto layer = seen_.begin(); bytes != 0 && layer != seen_.end(); ++layer) {
      bytes &= std::exchange(*layer, *layer | bytes);
    }
    return true;
  }

 private:
  std::vector<ByteMask> seen_;  ///< `[n]` has the bytes that were seen more than `n` times.
};

}  // namespace

void RecordPool::push(RecordList& list, const Record& record) {
  constexpr std::size_t kMany = 8192;
  constexpr std::size_t kLongWhenCrowded = 8;
  if (list.head != 0 && absorb(records_[list.head], record)) return;
  std::uint32_t index = 0;
  if (spare_.empty()) {
    index = std::uint32_t(records_.size());
    // Pages that are only reserved cost nothing, and growing step by step would copy them all.
    if (index == kMany) records_.reserve(2 * limits_.records);
    records_.push_back(record);
  } else {
    index = spare_.back();
    spare_.pop_back();
    records_[index] = record;
  }
  records_[index].next = std::exchange(list.head, index);
  list.bytes |= record.bytes;
  const std::size_t length = ++list.length;
  if (length > (is_crowded() ? kLongWhenCrowded : limits_.long_list) &&
      length > std::size_t{1} << list.thinned_bits) {
    thin(list, is_crowded() || list.is_sampled != 0);
  }
}

void RecordPool::thin(RecordList& list, bool may_lose) {
  drop_repeats(list);
  drop_covered(list);
  if (may_lose) sample(list);
  const std::size_t length = list.length;
  list.thinned_bits = std::uint32_t(std::bit_width(length + length / 2));
}

void RecordPool::drop_repeats(RecordList& list) {
  newest_.assign(std::bit_ceil(2 * std::size_t{list.length}), nullptr);
  sweep(list, [&](Record& record) {
    const Record*& newer = newest_[hash_of(record) & (newest_.size() - 1)];
    if (newer != nullptr && is_repeat(*newer, record) && newer->lanes == record.lanes) {
      record.bytes = 0;
    } else {
      newer = &record;
    }
  });
}

void RecordPool::drop_covered(RecordList& list) {
  struct Sealed {
    const Record* operation = nullptr;
    ByteMask bytes = 0;
  };
  std::array<Sealed, 16> sealed{};
  sweep(list, [&](Record& record) {
    Sealed& newer = sealed[(record.task * 5 + record.site) % sealed.size()];
    const bool is_alike = newer.operation != nullptr && is_same_operation(*newer.operation, record);
    if (is_alike && (record.bytes & ~newer.bytes) == 0) {
      record.bytes = 0;
    } else if (is_sealed(record)) {
      newer = {&record, record.bytes | (is_alike ? newer.bytes : 0)};
    }
  });
}

/// Keeps the newest and the oldest, and some sealed ones, since the least is ordered after those.
void RecordPool::sample(RecordList& list) {
  std::vector<Record*> unwanted;
  ByteCounter newest(is_crowded() ? 2 : 40);
  ByteCounter sealed(is_crowded() ? 1 : 8);
  sweep(list, [&](Record& record) {
    if (!newest.count(record.bytes) && !(is_sealed(record) && sealed.count(record.bytes)))
      unwanted.push_back(&record);
  });
  ByteCounter oldest(is_crowded() ? 1 : 16);
  std::ranges::reverse(unwanted);
  for (Record* record : unwanted) {
    if (!oldest.count(record->bytes)) record->bytes = 0;
  }
  sweep(list, [](Record&) {});
  list.is_sampled = 1;
}

void RecordPool::release(RegionShadow& shadow) {
  shadow.for_each_line([&](std::size_t, Line& line) {
    for (RecordList* list : {&line.writes, &line.reads, &line.strong}) {
      sweep(*list, [](Record& record) { record.bytes = 0; });
    }
  });
  shadow = {};
}

void RecordPool::clear() {
  records_.resize(1);
  spare_.clear();
}

}  // namespace cdplab::analysis
