#include "sim/origins.hpp"

#include <limits>

namespace cdplab::sim {
namespace {

std::uint32_t number_of(const Region* region) {
  if (region == nullptr) return std::numeric_limits<std::uint32_t>::max();
  return region->kind == RegionKind::kHeap ? region->allocated_at : region->id;
}

}  // namespace

OriginId Origins::add(const Origin& origin) {
  const Region* region = origin.region;
  const Key key{origin.sort,
                origin.site,
                origin.is_computed,
                origin.computed_at,
                region == nullptr ? RegionKind::kDevice : region->kind,
                number_of(region)};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  if (origins_.size() > std::numeric_limits<OriginId>::max())
    return origin.may_be_padding() ? kNeverWritten : kUnsetVariable;
  origins_.push_back(origin);
  if (region != nullptr && region->kind == RegionKind::kShared) {
    Region& stand_in = shared_.emplace_back();
    stand_in.kind = region->kind;
    stand_in.id = region->id;
    stand_in.size = region->size;
    stand_in.name = region->name;
    origins_.back().region = &stand_in;
  }
  return known_[key] = OriginId(origins_.size() - 1);
}

OriginId Origins::computed(OriginId id, Site site, ThreadId thread) {
  if (origins_[id].is_computed) return id;
  Origin origin = origins_[id];
  origin.is_computed = true;
  origin.computed_at = site;
  origin.thread = thread;
  return add(origin);
}

Fault Origins::fault(OriginId id, const Use& use) const {
  const Origin& origin = origins_[id];
  const bool is_by_host = use.thread.task == kHostTask;
  Fault fault{.problem = origin.sort == Origin::Sort::kAbsentLane ? Problem::kAbsentLane
                                                                  : Problem::kUnsetValue,
              .thread = use.thread,
              .site = use.site,
              .other_site = origin.site,
              .region = origin.region,
              .detail = use.words};
  if (!is_by_host && (!origin.is_computed || origin.computed_at == use.site)) return fault;
  fault.thread = origin.thread;
  fault.site = origin.is_computed ? origin.computed_at : origin.site;
  fault.detail = origin.is_computed ? "in a calculation" : "and passes it on";
  fault.outcome_site = use.site;
  fault.outcome = (is_by_host ? "the result " : "a thread uses the result ") + use.words;
  return fault;
}

}  // namespace cdplab::sim
