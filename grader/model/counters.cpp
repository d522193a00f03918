#include "model/counters.hpp"

#include <algorithm>
#include <array>

namespace cdplab {
namespace {

constexpr auto kCounterFields = std::to_array<CounterField>({
    {"global_load_requests", &Counters::global_load_requests},
    {"global_load_sectors", &Counters::global_load_sectors},
    {"global_load_ideal_sectors", &Counters::global_load_ideal_sectors},
    {"global_store_requests", &Counters::global_store_requests},
    {"global_store_sectors", &Counters::global_store_sectors},
    {"global_store_ideal_sectors", &Counters::global_store_ideal_sectors},
    {"shared_requests", &Counters::shared_requests},
    {"shared_wavefronts", &Counters::shared_wavefronts},
    {"shared_excess_wavefronts", &Counters::shared_excess_wavefronts},
    {"global_loads", &Counters::global_loads},
    {"global_stores", &Counters::global_stores},
    {"global_atomics", &Counters::global_atomics},
    {"shared_atomics", &Counters::shared_atomics},
    {"flops", &Counters::flops},
    {"warp_instructions", &Counters::warp_instructions},
    {"thread_instructions", &Counters::thread_instructions},
    {"device_launches", &Counters::device_launches},
    {"busiest_thread_loads", &Counters::busiest_thread_loads, true},
    {"busiest_warp_instructions", &Counters::busiest_warp_instructions, true},
    {"busiest_address_atomics", &Counters::busiest_address_atomics, true},
    {"serial_launches", &Counters::serial_launches, true},
});
static_assert(kCounterFields.size() * sizeof(std::uint64_t) == sizeof(Counters));

}  // namespace

void Counters::add(const Counters& other) {
  for (const CounterField& field : kCounterFields) {
    std::uint64_t& mine = this->*field.member;
    mine = field.is_peak ? std::max(mine, other.*field.member) : mine + other.*field.member;
  }
}

std::span<const CounterField> counter_fields() { return kCounterFields; }

const CounterField* counter_named(std::string_view name) {
  const auto* found = std::ranges::find(kCounterFields, name, &CounterField::name);
  return found == kCounterFields.end() ? nullptr : found;
}

}  // namespace cdplab
