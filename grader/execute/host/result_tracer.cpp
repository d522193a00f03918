#include "execute/host/result_tracer.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "sim/machine.hpp"

namespace cdplab::execute::host {

template <typename Visit>
void ResultTracer::for_each_word(std::span<const std::uint8_t> all, std::size_t offset,
                                 std::size_t bytes, const Visit& visit) const {
  for (std::size_t at = offset - offset % word_bytes_;
       at < offset + bytes && at + word_bytes_ <= all.size(); at += word_bytes_) {
    std::uint32_t word = 0;
    std::memcpy(&word, &all[at], word_bytes_);
    visit(word);
  }
}

ResultTracer::ResultTracer(const Job& job) : is_wanted_(job.traces_results) {
  if (!is_wanted_) return;
  for (const Array& array : job.arrays) {
    if (!array.initialized) word_bytes_ = std::gcd(word_bytes_, array.element_bytes);
  }
  inputs_.add(0);
  for (const Array& array : job.arrays) {
    if (!array.initialized) continue;
    for_each_word(array.bytes, 0, array.bytes.size(),
                  [&](std::uint32_t word) { inputs_.add(word); });
  }
}

void ResultTracer::collect_stores() {
  for (const auto& [region, offset, bytes] : stores_) {
    if (!region->is_live) continue;
    for_each_word({region->data, region->size}, offset, bytes,
                  [&](std::uint32_t word) { stored_.add(word); });
  }
  stores_.clear();
}

void ResultTracer::note_given(const sim::Region& region, std::size_t offset, std::size_t bytes) {
  // With many more, the set would hold every word.
  constexpr std::size_t kMostGiven = std::size_t{1} << 21;
  collect_stores();
  for_each_word({region.data, region.size}, offset, bytes, [&](std::uint32_t word) {
    if (!stored_.has(word) && !given_.has(word) && ++words_given_ < kMostGiven) given_.add(word);
  });
}

void ResultTracer::on_exit(const sim::Task& /*task*/) { collect_stores(); }

void ResultTracer::on_access(const sim::Access& access) {
  constexpr std::size_t kMostStores = std::size_t{1} << 16;
  const sim::Region& region = *access.region;
  const bool is_read = access.sort == sim::Access::Sort::kRead;
  if (!is_wanted_ || region.kind == sim::RegionKind::kShared) return;
  if (is_read && region.kind != sim::RegionKind::kMapped) return;
  if (stores_.size() > kMostStores) collect_stores();
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    const std::size_t offset = access.offset(lane);
    if (is_read) {
      note_given(region, offset, access.bytes);
    } else if (!stores_.empty() && stores_.back().region == &region &&
               stores_.back().offset + stores_.back().bytes == offset) {
      stores_.back().bytes += access.bytes;
    } else {
      stores_.push_back({&region, offset, access.bytes});
    }
  }
}

void ResultTracer::on_transfer(const sim::Transfer& transfer) {
  const sim::Region& region = *transfer.region;
  if (!is_wanted_ || !transfer.is_write) return;
  const auto* copy = std::get_if<sim::Copy>(&transfer.task->work);
  if (copy == nullptr) {
    // A fill is the device's work, and its value is all the host has to do with it.
    stores_.push_back({&region, transfer.offset, std::min<std::size_t>(transfer.bytes, 16)});
  } else if (sim::window_of(copy->from) == sim::Window::kHost) {
    note_given(region, transfer.offset, transfer.bytes);
  }
}

void ResultTracer::on_start(const sim::Task& task) {
  if (task.launcher.task != sim::kHostTask) return;
  if (const auto* copy = std::get_if<sim::Copy>(&task.work))
    copies_.push_back({copy->to, copy->bytes * copy->rows, task.site});
  if (const auto* fill = std::get_if<sim::Fill>(&task.work))
    copies_.push_back({fill->to, fill->bytes * fill->rows, task.site});
}

ResultTracer::HostCopy ResultTracer::last_copy_into(sim::Address start, std::size_t bytes) const {
  const auto last = std::find_if(copies_.rbegin(), copies_.rend(),
                                 [&](const auto& copy) { return copy.to - start < bytes; });
  return last == copies_.rend() ? HostCopy() : *last;
}

std::vector<std::uint32_t> ResultTracer::made_by_host(const Array& array,
                                                      const ArrayResult& result) {
  if (result.bytes == array.bytes || array.element_bytes % word_bytes_ != 0) return {};
  const std::vector<Member> members =
      array.members.empty() ? std::vector{Member{.bytes = array.element_bytes}} : array.members;
  std::vector<std::uint32_t> unstored;
  std::vector<std::uint32_t> suspect;
  std::size_t computed = 0;
  std::uint32_t number = 0;
  for (std::size_t at = 0; at < result.bytes.size(); at += array.element_bytes) {
    for (const Member& member : members) {
      const std::uint32_t own = number++;
      if (member.bytes < word_bytes_ || std::ranges::binary_search(result.uninitialized, own))
        continue;
      bool is_new = false;
      bool is_stored = true;
      bool is_given = true;
      for_each_word(result.bytes, at + member.offset, member.bytes, [&](std::uint32_t word) {
        if (inputs_.has(word)) return;
        is_new = true;
        is_stored = is_stored && stored_.has(word);
        is_given = is_given && given_.has(word);
      });
      if (!is_new) continue;
      ++computed;
      if (!is_stored) unstored.push_back(own);
      if (!is_stored || is_given) suspect.push_back(own);
    }
  }
  // Small numbers are often equal by chance, so a few that were given prove nothing.
  constexpr std::size_t kFewestTelling = 16;
  const bool is_mostly_given =
      word_bytes_ == 4 && computed >= kFewestTelling && 2 * suspect.size() > computed;
  return is_mostly_given ? suspect : unstored;
}

}  // namespace cdplab::execute::host
