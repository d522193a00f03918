/// @file
/// Who read and wrote an array, as a rule sees it.

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "grade/rules/view.hpp"

namespace cdplab::grade {
namespace {

constexpr std::uint32_t kNoAccess = std::numeric_limits<std::uint32_t>::max();
/// About how many accesses C++ looks at in the time of one instruction of Lua.
constexpr std::uint64_t kAccessesPerInstruction = 8;

void require_watched(const View& view, Handle array, Trace what, std::string_view word) {
  const course::Parameter& parameter = view.lab.parameters[array.index];
  if (includes(view.setup.watched[parameter.array], what)) return;
  throw std::logic_error(fmt::format(
      "the {0} of {1} are kept only if `prepare` calls :watch(\"{0}\")", word, parameter.name));
}

std::vector<std::uint32_t> accesses_to(View& view, Handle array, bool is_write) {
  const std::vector<ArrayAccess>& accesses = view.record().accesses;
  const std::size_t wanted = view.lab.parameters[array.index].array;
  script::spend(view.lua, accesses.size() / kAccessesPerInstruction);
  std::vector<std::uint32_t> found;
  for (std::uint32_t index = 0; index < accesses.size(); ++index) {
    const ArrayAccess& access = accesses[index];
    if (access.array == wanted && access.is_write == is_write && access.thread.grid != kHost) {
      found.push_back(index);
    }
  }
  return found;
}

std::vector<std::uint32_t> changes_to(View& view, Handle array) {
  std::vector<std::uint32_t> writes = accesses_to(view, array, true);
  const course::Parameter& parameter = view.lab.parameters[array.index];
  if (!parameter.element.is_number()) return writes;

  const Array& input = view.of.job.arrays[parameter.array];
  const course::NumberType& type = parameter.type;
  std::vector<std::uint32_t> last(length_of(view, array), kNoAccess);
  script::spend(view.lua, last.size() / kAccessesPerInstruction);
  std::vector<std::uint32_t> changes;
  for (const std::uint32_t index : writes) {
    const ArrayAccess& write = view.access(index);
    const std::uint32_t before = std::exchange(last[write.element], index);
    const std::uint64_t from =
        before == kNoAccess ? type.bits_at(input.bytes, write.element) : view.access(before).value;
    view.overwritten[index] = from;
    const bool is_same = type.family == course::NumberType::Family::kFloat
                             ? type.value_of(from) == type.value_of(write.value)
                             : from == write.value;
    if (!is_same || (before == kNoAccess && !input.initialized)) changes.push_back(index);
  }
  return changes;
}

Grouping grouping_at(const View& view, int place) {
  constexpr std::string_view kChoices = "\"thread\", \"block\" or \"grid\"";
  const std::string_view by =
      lua_type(view.lua, place) == LUA_TSTRING ? view.text_at(place, "") : "";
  if (by == "thread") return Grouping::kThread;
  if (by == "block") return Grouping::kBlock;
  if (by == "grid") return Grouping::kGrid;
  throw std::invalid_argument(fmt::format("say what to count by: {}", kChoices));
}

int push_footprints(View& view, Handle array, FootprintMaker& maker) {
  const std::size_t first = view.footprints.size();
  for (Footprint& footprint : maker.finish(length_of(view, array))) {
    // An instruction for each byte of a pattern, so that the budget also bounds their memory.
    script::spend(view.lua, footprint.accesses / kAccessesPerInstruction +
                                footprint.patterns.size() * sizeof(AccessPattern));
    view.footprints.push_back(std::move(footprint));
  }
  return view.push_range(HandleType::kFootprint, first, view.footprints.size());
}

int push_writing_footprints(View& view, Handle array, const std::vector<std::uint32_t>& writes) {
  FootprintMaker maker(grouping_at(view, 2), /*is_write=*/true);
  for (const std::uint32_t index : writes) {
    const ArrayAccess& write = view.access(index);
    maker.add({write.array, write.thread, write.site, write.element, index});
  }
  return push_footprints(view, array, maker);
}

int push_made_access(View& view, const Footprint& footprint, const AccessPattern& pattern,
                     std::uint32_t element) {
  script::spend(view.lua, sizeof(ArrayAccess));
  view.made_accesses.push_back({.array = pattern.array,
                                .element = element,
                                .is_write = footprint.is_write,
                                .thread = pattern.thread,
                                .site = pattern.site});
  return view.push(HandleType::kAccess,
                   view.record().accesses.size() + view.made_accesses.size() - 1);
}

int push_access_to(View& view, Handle self) {
  const Footprint& footprint = view.footprints[self.index];
  const std::int64_t element = view.integer_at(2, "an index");
  if (element < footprint.lowest || element > footprint.highest) return view.push_nil();
  script::spend(view.lua, footprint.accesses / kAccessesPerInstruction);
  const AccessPattern* pattern = footprint.pattern_with(std::uint32_t(element));
  if (pattern == nullptr) return view.push_nil();
  return push_made_access(view, footprint, *pattern, std::uint32_t(element));
}

const std::vector<std::uint32_t>& elements_of(View& view, Handle self) {
  Footprint& footprint = view.footprints[self.index];
  if (footprint.listed.empty()) {
    script::spend(view.lua, 4 * footprint.elements + footprint.accesses / kAccessesPerInstruction);
    footprint.list_elements();
  }
  return footprint.listed;
}

int push_touched(View& view, Handle self) {
  const std::vector<std::uint32_t>& elements = elements_of(view, self);
  script::spend(view.lua, elements.size());
  lua_createtable(view.lua, int(elements.size()), 0);
  lua_Integer position = 0;
  for (const std::uint32_t element : elements) {
    view.push_integer(element);
    lua_rawseti(view.lua, -2, ++position);
  }
  return 1;
}

int push_lowest_from(View& view, Handle self) {
  const std::int64_t start = view.integer_at(2, "an index");
  if (start > view.footprints[self.index].highest) return view.push_nil();
  const std::vector<std::uint32_t>& elements = elements_of(view, self);
  return view.push_integer(*std::lower_bound(elements.begin(), elements.end(), start));
}

/// An access holds only eight bytes of its element, so a struct has no value here.
int push_accessed_value(const View& view, Handle self, std::optional<std::uint64_t> from) {
  if (self.index >= view.evidence->run.accesses.size()) return view.push_nil();
  const ArrayAccess& access = view.access(self.index);
  const course::Parameter& parameter = view.lab.array_parameter(access.array);
  if (!parameter.element.is_number()) return view.push_nil();
  return push_number(view, parameter.type, from.value_or(access.value));
}

int push_overwritten(View& view, Handle self) {
  if (!view.overwritten.contains(self.index)) {
    throw std::logic_error("only an access from :changes() has `from`");
  }
  return push_accessed_value(view, self, view.overwritten.at(self.index));
}

int push_accessed_array(View& view, Handle self) {
  const course::Parameter& parameter = view.lab.array_parameter(view.access(self.index).array);
  return view.push(HandleType::kResult, std::size_t(&parameter - view.lab.parameters.data()));
}

const ThreadRef& first_thread(const View& view, Handle footprint) {
  return view.footprints[footprint.index].patterns.front().thread;
}

}  // namespace

int watch_array(View& view, Handle array) {
  if (view.to_watch == nullptr) throw std::logic_error("the run is over, so watch it in `prepare`");
  const std::string_view what = view.text_at(2, "what to watch");
  if (what != "reads" && what != "readers") {
    throw std::invalid_argument("watch \"reads\" or \"readers\"; writes are always kept");
  }
  Trace& trace = (*view.to_watch)[view.lab.parameters[array.index].array];
  trace = trace | (what == "reads" ? Trace::kFirstReads : Trace::kReaders);
  return 0;
}

int push_reads(View& view, Handle array) {
  require_watched(view, array, Trace::kFirstReads, "reads");
  return view.push_list(HandleType::kAccess, accesses_to(view, array, false));
}

int push_writes(View& view, Handle array) {
  return view.push_list(HandleType::kAccess, accesses_to(view, array, true));
}

int push_changes(View& view, Handle array) {
  return view.push_list(HandleType::kAccess, changes_to(view, array));
}

std::optional<std::uint32_t> last_write_of(View& view, Handle array, std::uint32_t element) {
  if (view.is_on_card) return std::nullopt;
  std::vector<std::uint32_t>& last = view.last_writes[array.index];
  if (last.empty()) {
    last.assign(length_of(view, array), kNoAccess);
    for (const std::uint32_t write : accesses_to(view, array, true)) {
      last[view.access(write).element] = write;
    }
  }
  return last[element] == kNoAccess ? std::nullopt : std::optional(last[element]);
}

int push_last_write(View& view, Handle array) {
  const auto write = last_write_of(view, array, element_at(view, array, 2));
  return write ? view.push(HandleType::kAccess, *write) : view.push_nil();
}

int push_readers(View& view, Handle array) {
  require_watched(view, array, Trace::kReaders, "readers");
  FootprintMaker maker(grouping_at(view, 2), /*is_write=*/false);
  for (const AccessPattern& reads : view.record().read_patterns) {
    if (reads.array == view.lab.parameters[array.index].array) maker.add(reads);
  }
  return push_footprints(view, array, maker);
}

int push_writers(View& view, Handle array) {
  return push_writing_footprints(view, array, accesses_to(view, array, true));
}

int push_changers(View& view, Handle array) {
  return push_writing_footprints(view, array, changes_to(view, array));
}

int push_in_order(View& view, Handle /*none*/) {
  lua_State* lua = view.lua;
  std::vector<std::uint32_t> accesses;
  for (int list = 1; list <= lua_gettop(lua); ++list) {
    if (!lua_istable(lua, list)) throw std::invalid_argument("in_order() takes lists of accesses");
    for (lua_Unsigned item = 1; item <= lua_rawlen(lua, list); ++item, lua_pop(lua, 1)) {
      lua_rawgeti(lua, list, lua_Integer(item));
      accesses.push_back(view.index_at(-1, HandleType::kAccess, "each item"));
    }
  }
  std::ranges::sort(accesses);
  return view.push_list(HandleType::kAccess, accesses);
}

ViewMembers access_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"element", kField,
       [](View& view, Handle it) { return view.push_integer(view.access(it.index).element); }},
      {"grid", kField,
       [](View& view, Handle it) {
         return view.push(HandleType::kGrid, view.access(it.index).thread.grid);
       }},
      {"value", kField, [](View& view, Handle it) { return push_accessed_value(view, it, {}); }},
      {"from", kField, push_overwritten},
      {"block", kField,
       [](View& view, Handle it) { return view.push_integer(view.access(it.index).thread.block); }},
      {"thread", kField,
       [](View& view, Handle it) {
         return view.push_integer(view.access(it.index).thread.thread);
       }},
      {"is_write", kField,
       [](View& view, Handle it) { return view.push_flag(view.access(it.index).is_write); }},
      {"array", kField, push_accessed_array},
  };
  return kMembers;
}

ViewMembers footprint_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"count", kField,
       [](View& view, Handle it) { return view.push_integer(view.footprints[it.index].elements); }},
      {"lowest", kField,
       [](View& view, Handle it) { return view.push_integer(view.footprints[it.index].lowest); }},
      {"highest", kField,
       [](View& view, Handle it) { return view.push_integer(view.footprints[it.index].highest); }},
      {"accesses", kField,
       [](View& view, Handle it) {
         return view.push_integer(std::int64_t(view.footprints[it.index].accesses));
       }},
      {"grid", kField,
       [](View& view, Handle it) {
         return view.push(HandleType::kGrid, first_thread(view, it).grid);
       }},
      {"block", kField,
       [](View& view, Handle it) {
         if (view.footprints[it.index].by == Grouping::kGrid) return view.push_nil();
         return view.push_integer(first_thread(view, it).block);
       }},
      {"thread", kField,
       [](View& view, Handle it) {
         if (view.footprints[it.index].by != Grouping::kThread) return view.push_nil();
         return view.push_integer(first_thread(view, it).thread);
       }},
      {"first", kField,
       [](View& view, Handle it) {
         const Footprint& footprint = view.footprints[it.index];
         const AccessPattern& earliest = footprint.patterns.front();
         return push_made_access(view, footprint, earliest, earliest.first);
       }},
      {"elements", kMethod, push_touched},
      {"lowest_from", kMethod, push_lowest_from},
      {"access_to", kMethod, push_access_to},
  };
  return kMembers;
}

}  // namespace cdplab::grade
