#include "cudart/runtime/early_access.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <string_view>
#include <utility>

#include "sim/machine.hpp"

namespace cdplab::cudart {
namespace {

constexpr const char* kReturnsAtOnce = "this returns at once, before its work is done";

void open_pages(sim::Address start, std::size_t bytes) {
  mprotect(pointer_to(start), bytes, PROT_READ | PROT_WRITE);
}

std::size_t hash_of(sim::Address start, std::size_t bytes) {
  return std::hash<std::string_view>()({static_cast<const char*>(pointer_to(start)), bytes});
}

Finding used_too_early(const Block& block, const SourceLocation& where,
                       const SourceLocation& queued_at) {
  return {.kind = Kind::kRace,
          .message = fmt::format("the host uses {} while the GPU may still be writing it",
                                 block.describe()),
          .labels = {{where, "the host uses it here, without having waited"},
                     {queued_at, kReturnsAtOnce}},
          .why =
              "launches and asynchronous copies only queue work. Managed and pinned memory need "
              "no copy back, so nothing makes the host wait. In this run the host came first.",
          .fix = "call cudaDeviceSynchronize(), or wait for the stream, before the host uses it."};
}

Finding changed_too_early(const Block& block, std::vector<Label> labels) {
  return {.kind = Kind::kRace,
          .message = fmt::format("the host changes {} while the GPU may still be reading it",
                                 block.describe()),
          .labels = std::move(labels),
          .why =
              "launches and asynchronous copies read managed and pinned memory when they run, "
              "not when they are queued. In this run the host came first, so they got the new "
              "value.",
          .fix =
              "wait for the stream before the host changes it, or give each piece of work a "
              "buffer of its own."};
}

}  // namespace

void EarlyAccess::watch(const Block& block, sim::Address start, std::size_t bytes,
                        const SourceLocation& queued_at) {
  const std::size_t page = page_bytes();
  const sim::Address first = start / page * page;
  bytes = (start + bytes - first + page - 1) / page * page;
  const auto [begin, end] = watches_.equal_range(first);
  const bool is_known =
      std::any_of(begin, end, [&](const auto& old) { return old.second.bytes == bytes; });
  if (!is_known && mprotect(pointer_to(first), bytes, PROT_NONE) == 0) {
    watches_.emplace(first, Watch{&block, bytes, queued_at});
  }
}

void EarlyAccess::watch_source(const Block& block, sim::Address start, std::size_t bytes,
                               const SourceLocation& queued_at) {
  if (is_closed(start, bytes)) return;
  sources_.push_back({{&block, bytes, queued_at}, start, hash_of(start, bytes)});
}

bool EarlyAccess::is_closed(sim::Address start, std::size_t bytes) const {
  return std::any_of(watches_.begin(), watches_.lower_bound(start + bytes),
                     [&](const auto& watch) { return start < watch.first + watch.second.bytes; });
}

bool EarlyAccess::on_trap(sim::Address address, const SourceLocation& where) {
  const auto found = std::ranges::find_if(
      watches_, [&](const auto& watch) { return address - watch.first < watch.second.bytes; });
  if (found == watches_.end()) return false;
  open_pages(found->first, found->second.bytes);
  if (where.line != 0) accesses_[address] = {found->second, where, last_queued_, word_at(address)};
  watches_.erase(found);
  return true;
}

// An access is no wider than its alignment, so this stays within the page.
EarlyAccess::Word EarlyAccess::word_at(sim::Address address) {
  Word word{};
  std::memcpy(word.data(), pointer_to(address), std::min(address & (~address + 1), sizeof word));
  return word;
}

void EarlyAccess::before_running() {
  for (const auto& [start, watch] : std::exchange(watches_, {})) open_pages(start, watch.bytes);
  for (auto& [address, access] : accesses_) access.before_device = word_at(address);
  // The device has not run since, so any change is the host's.
  std::erase_if(sources_, [](const Source& source) {
    return hash_of(source.start, source.watch.bytes) == source.hash;
  });
}

void EarlyAccess::on_enqueue(const sim::Task& task, sim::Thread launcher) {
  if (launcher.block == nullptr) last_queued_ = task.id;
}

void EarlyAccess::on_access(const sim::Access& access) {
  if (accesses_.empty() || access.region->kind != sim::RegionKind::kMapped) return;
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    compare(*access.warp->block->task, access.addresses[lane], access.bytes,
            access.sort != sim::Access::Sort::kRead);
  }
}

void EarlyAccess::on_transfer(const sim::Transfer& transfer) {
  if (accesses_.empty() || transfer.region->kind != sim::RegionKind::kMapped) return;
  compare(*transfer.task, transfer.region->start + transfer.offset, transfer.bytes,
          transfer.is_write);
}

void EarlyAccess::compare(const sim::Task& task, sim::Address start, std::size_t bytes,
                          bool is_write) {
  const auto end = accesses_.lower_bound(start + bytes);
  for (auto found = accesses_.lower_bound(start); found != end; ++found) {
    Access& access = found->second;
    const std::size_t shared_bytes = std::min(start + bytes - found->first, sizeof(Word));
    const bool is_changed =
        std::memcmp(access.before_host.data(), access.before_device.data(), shared_bytes) != 0;
    std::optional<SourceLocation>& culprit = is_write ? access.writer : access.reader;
    if (culprit || (!is_write && !is_changed)) continue;
    const sim::Task* queued = &task;
    while (queued->parent->id != sim::kHostTask) queued = queued->parent;
    if (queued->id <= access.last_queued) culprit = machine_->sites[queued->site];
  }
}

std::vector<Finding> EarlyAccess::after_running(bool may_be_deliberate) {
  std::vector<Finding> findings;
  for (const auto& [address, access] : std::exchange(accesses_, {})) {
    const Block& block = *access.watch.block;
    // In a program that polls, a change to what a kernel reads is usually a signal to it.
    if (access.writer && word_at(address) != access.before_device) {
      findings.push_back(used_too_early(block, access.where, *access.writer));
    } else if (access.reader && !may_be_deliberate) {
      findings.push_back(changed_too_early(
          block, {{access.where, "the host changes it here, without having waited"},
                  {*access.reader, kReturnsAtOnce}}));
    }
  }
  for (const Source& source : std::exchange(sources_, {})) {
    findings.push_back(changed_too_early(
        *source.watch.block,
        {{source.watch.queued_at, "the host changes this copy's source before waiting for it"}}));
  }
  for (Finding& finding : findings) {
    if (may_be_deliberate) finding.severity = Severity::kWarning;
  }
  return findings;
}

}  // namespace cdplab::cudart
