#include "execute/host/access_map.hpp"

namespace cdplab::execute::host {

std::uint64_t AccessMap::mask_of(sim::Address line, sim::Address begin, sim::Address end) {
  const sim::Address first = std::max(begin, line * kLineBytes);
  const sim::Address count = std::min(end, (line + 1) * kLineBytes) - first;
  return ~std::uint64_t{0} >> (kLineBytes - count) << first % kLineBytes;
}

void AccessMap::add(sim::Address begin, sim::Address end, const Touch& touch) {
  for (sim::Address line = begin / kLineBytes; line * kLineBytes < end; ++line) {
    std::vector<Entry>& entries = lines_[line];
    const std::uint64_t mask = mask_of(line, begin, end);
    bool is_merged = false;
    for (auto& [bytes, old] : entries) {
      if (old == touch) {
        bytes |= mask;
        is_merged = true;
      } else if (old.is_write == touch.is_write && old.is_strong == touch.is_strong &&
                 old.stream == touch.stream) {
        bytes &= ~mask;
      }
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.mask == 0; });
    if (!is_merged) entries.push_back({mask, touch});
  }
}

}  // namespace cdplab::execute::host
