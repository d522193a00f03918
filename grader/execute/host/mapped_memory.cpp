#include "execute/host/mapped_memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

const char* verb_of(bool is_write) { return is_write ? "writes" : "reads"; }

Finding explain_stray_access(const wire::Access& access, const SharedMemory::Piece& piece,
                             const Block* block, const SourceLocation& where) {
  const std::string name =
      piece.name.empty() ? fmt::format("a block of {} bytes", piece.size) : piece.name;
  const char* verb = verb_of(access.is_write != 0);
  Finding finding{.labels = {{where, fmt::format("the host {} it here", verb)}}};
  if (block != nullptr) finding.labels.push_back(block->label());
  if (piece.is_freed) {
    finding.kind = Kind::kUseAfterFree;
    finding.message = fmt::format("host code uses {} after it was freed", name);
    finding.why =
        "freed memory is taken from the host as well as from the GPU, and cudaDeviceReset() frees "
        "all managed and pinned memory.";
    finding.fix = "free it after its last use.";
    return finding;
  }
  const sim::Address stray =
      access.begin < piece.start ? access.begin : std::max(access.begin, piece.start + piece.size);
  finding.kind = Kind::kOutOfBounds;
  finding.message = fmt::format("host code {} byte {} of {}, which has {}", verb,
                                std::int64_t(stray - piece.start), name, piece.size);
  finding.why = "what lies beside an allocation belongs to something else.";
  finding.fix = "check the index, and that the size was given in bytes: n * sizeof(element).";
  return finding;
}

// The log is not in the order of time, so a read counts as after all the writes beside it.
void judge_reads(Session& session, const std::vector<wire::Access>& reads) {
  Context& context = session.context();
  for (const wire::Access& read : reads) {
    const std::size_t bytes = read.end - read.begin;
    if (context.device.is_defined(read.begin, bytes)) continue;
    context.memory.managed().find_unseen_writes(*context.device.machine().memory.find(read.begin),
                                                {read.begin, read.end});
    context.device.host_reads(read.begin, bytes, session.host().line_at(read.line));
  }
}

Finding explain_host_race(const HostRace& race, const sim::Machine& machine,
                          const SourceLocation& where) {
  const sim::Region* region = machine.memory.find(race.address);
  const std::string name =
      region == nullptr || region->name.empty() ? "managed or pinned memory" : region->name;
  const bool is_early_use = race.device.is_write;
  Finding finding{
      .kind = Kind::kRace,
      .message = fmt::format("the host {} {} while the GPU may still be {} it",
                             race.host.is_write ? "changes" : "reads", name,
                             is_early_use ? "writing" : "reading"),
      .labels = {{where, fmt::format("the host {} it here, without having waited",
                                     verb_of(race.host.is_write))}},
      .why = is_early_use ? "launches and asynchronous copies only queue work. Managed and pinned "
                            "memory need no copy back, so nothing makes the host wait."
                          : "launches and asynchronous copies read managed and pinned memory when "
                            "they run, not when they are queued.",
      .fix = is_early_use
                 ? "call cudaDeviceSynchronize(), or wait for the stream, before the host "
                   "uses it. A sleep is no wait, nor is a query until it gives cudaSuccess."
                 : "wait for the stream before the host changes it, or give each piece of "
                   "work a buffer of its own."};
  if (race.device.place != race.queued_at) {
    finding.labels.push_back({machine.sites[race.device.place],
                              fmt::format("the GPU {} it here", verb_of(race.device.is_write))});
  }
  finding.labels.push_back(
      {machine.sites[race.queued_at], "this returns at once, before its work is done"});
  if (region != nullptr) {
    finding.notes.push_back(fmt::format("they meet at byte {}", race.address - region->start));
  }
  std::erase_if(finding.labels, [](const Label& label) { return label.where.line == 0; });
  return finding;
}

}  // namespace

void judge_host_accesses(Session& session, bool is_callback) {
  wire::Control& control = session.shared().control();
  const std::uint32_t count = std::min(control.logged.exchange(0), wire::Control::kLogSize);
  Context* context = session.existing_context();
  std::set<std::uint32_t> blamed;
  std::vector<wire::Access> reads;
  for (std::uint32_t index = 0; index < count; ++index) {
    const wire::Access access = control.log[index];
    if (access.begin >= access.end) continue;
    const std::size_t bytes = access.end - access.begin;
    SharedMemory::Piece* piece = session.shared().nearest(access.begin);
    const Block* block = context == nullptr
                             ? nullptr
                             : context->memory.find(piece == nullptr ? access.begin : piece->start);
    if (piece != nullptr && (piece->is_freed || !piece->holds(access.begin, bytes))) {
      if (!blamed.insert(access.line).second) continue;
      session.findings().add(
          explain_stray_access(access, *piece, block, session.host().line_at(access.line)));
      continue;
    }
    if (piece != nullptr && access.is_write != 0) piece->written_by = access.line;
    const sim::Region* region =
        context == nullptr ? nullptr : context->device.machine().memory.find(access.begin);
    if (region == nullptr || region->kind != sim::RegionKind::kMapped || !region->is_live ||
        !region->holds(access.begin, bytes)) {
      continue;
    }
    session.allowance().move(bytes);
    if (!is_callback) context->races.note_access(access);
    context->memory.managed().note_touch(*region, {access.begin, access.end});
    // With work still to run, a read of what is unset is a race, and is reported as that.
    if (access.is_write != 0) {
      context->device.host_writes(access.begin, bytes);
    } else if (!context->has_unrun_work && !context->device.is_defined(access.begin, bytes)) {
      reads.push_back(access);
    }
  }
  if (!reads.empty()) judge_reads(session, reads);
}

std::vector<Finding> explain_host_races(Session& session) {
  const Context& context = session.context();
  std::vector<Finding> findings;
  for (const HostRace& race : context.races.races()) {
    findings.push_back(
        explain_host_race(race, context.device.machine(), session.host().line_at(race.host.place)));
  }
  return findings;
}

void fetch_registered_memory(Session& session) {
  for (auto& [start, mirror] : session.context().memory.mirrors()) {
    const std::size_t size = mirror.now.size();
    session.allowance().move(size);
    // The program may have freed it without unregistering it.
    if (session.memory().locate(start, size).area == wire::Location::Area::kUnmapped) continue;
    session.memory().read(start, mirror.now.data(), size);
    mirror.fetched = mirror.now;
  }
}

void return_registered_memory(Session& session) {
  for (auto& [start, mirror] : session.context().memory.mirrors()) {
    const Bytes& now = mirror.now;
    if (mirror.fetched.size() != now.size() || mirror.fetched == now) continue;
    // Only what has changed, since other threads of the host may be using the rest. They wait
    // meanwhile, so a short run of equal bytes can go along.
    constexpr std::size_t kLongestGap = 64;
    for (std::size_t begin = 0; begin < now.size(); ++begin) {
      if (now[begin] == mirror.fetched[begin]) continue;
      std::size_t last = begin;
      for (std::size_t at = begin; at < now.size() && at - last < kLongestGap; ++at) {
        if (now[at] != mirror.fetched[at]) last = at;
      }
      session.memory().write(start + begin, &now[begin], last + 1 - begin);
      begin = last;
    }
    mirror.fetched = now;
  }
}

bool is_given_freed_block(const Context& context, const sim::Work& work) {
  const auto* launch = std::get_if<sim::KernelLaunch>(&work);
  if (launch == nullptr || !context.memory.has_freed()) return false;
  for (std::size_t at = 0; at + sizeof(sim::Address) <= launch->arguments.size();
       at += sizeof(sim::Address)) {
    sim::Address word = 0;
    std::memcpy(&word, &launch->arguments[at], sizeof word);
    const Block* block = context.memory.find(word);
    if (block != nullptr && block->is_freed) return true;
  }
  return false;
}

}  // namespace cdplab::execute::host
