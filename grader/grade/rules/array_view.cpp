/// @file
/// The values of arrays and scalars, as a rule sees them.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "grade/rules/view.hpp"

namespace cdplab::grade {
namespace {

/// One array at one time.
struct ArrayContent {
  const course::Parameter& parameter;
  const Bytes& bytes;
  std::span<const std::uint32_t> unset;  ///< As ArrayResult::uninitialized.

  [[nodiscard]] bool is_set(std::size_t number) const {
    return unset.empty() || !std::ranges::binary_search(unset, number);
  }
};

ArrayContent content_of(const View& view, Handle array) {
  const course::Parameter& parameter = view.lab.parameters[array.index];
  const bool is_unrun = array.type == HandleType::kResult && view.evidence == nullptr;
  if (array.type == HandleType::kInput || is_unrun) {
    return {parameter, view.of.job.arrays[parameter.array].bytes, {}};
  }
  const Evidence& evidence = view.outcome();
  const ArrayResult& result =
      (array.type == HandleType::kResult ? evidence.run.arrays : evidence.expected.arrays)
          .at(parameter.array);
  return {parameter, result.bytes, result.uninitialized};
}

/// Whatever a rule made of such a value would be a guess, so the answer has failed there and then.
[[noreturn]] void fail_as_unset(View& view, Handle array, std::size_t number) {
  const course::Parameter& parameter = view.lab.parameters[array.index];
  const std::size_t element = number / parameter.element.fields.size();
  const std::string& member = parameter.element.field_of(number).name;
  const Element place = view.outcome().element(parameter, std::int64_t(element), member);
  Finding finding{.kind = Kind::kWrongResult,
                  .message = explain::describe(place) + " is not set",
                  .element = place};
  if (const auto last = last_write_of(view, array, std::uint32_t(element))) {
    const ArrayAccess& write = view.access(*last);
    view.outcome().point(finding, write.site, write.thread, "writes that element last");
  } else {
    finding.notes.emplace_back("no thread writes that element");
  }
  view.verdict.findings.push_back(std::move(finding));
  view.verdict.wrong_elements[parameter.array].push_back(std::uint32_t(element));
  view.stop();
}

/// The `__index` of a struct that lacks members. Upvalues: the array, and its first unset number.
int read_unset_member(lua_State* lua) {
  View& view = View::behind(lua);
  fail_as_unset(view, view.handle_at(lua_upvalueindex(1)).value(),
                std::size_t(lua_tointeger(lua, lua_upvalueindex(2))));
}

/// Pushes the table and the key that a member such as `control[1].y` has within the table on top
/// of the stack, and makes the tables between.
void push_place_of_member(const View& view, std::string_view name) {
  lua_State* lua = view.lua;
  lua_pushvalue(lua, -1);
  while (true) {
    const std::size_t end = std::min(name.find_first_of(".[", 1), name.size());
    if (name.front() == '[') {
      view.push_integer(std::stoll(std::string(name.substr(1, end))));
    } else {
      view.push_text(name.substr(0, end).substr(name.front() == '.' ? 1 : 0));
    }
    name.remove_prefix(end);
    if (name.empty()) return;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
      lua_pop(lua, 1);
      lua_newtable(lua);
      lua_pushvalue(lua, -2);
      lua_pushvalue(lua, -2);
      lua_rawset(lua, -5);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
  }
}

int push_struct(View& view, Handle array, const ArrayContent& content, std::size_t element) {
  lua_State* lua = view.lua;
  const course::ElementType& type = content.parameter.element;
  script::spend(lua, 8 * type.fields.size());
  lua_newtable(lua);
  std::size_t number = element * type.fields.size();
  for (const course::Field& field : type.fields) {
    push_place_of_member(view, field.name);
    if (content.is_set(number)) {
      push_number(view, field.type, type.bits_at(content.bytes, number));
      lua_rawset(lua, -3);
    } else if (lua_pop(lua, 1); array.type == HandleType::kResult) {
      if (lua_getmetatable(lua, -1) != 0) {
        lua_pop(lua, 1);
      } else {
        lua_newtable(lua);
        view.push(array.type, array.index);
        view.push_integer(std::int64_t(number));
        lua_pushcclosure(lua, script::guarded<read_unset_member>, 2);
        view.set_field("__index");
        lua_setmetatable(lua, -2);
      }
    }
    lua_pop(lua, 1);
    ++number;
  }
  return 1;
}

int push_content(View& view, Handle array, const ArrayContent& content, std::size_t element) {
  const course::Parameter& parameter = content.parameter;
  if (!parameter.element.is_number()) return push_struct(view, array, content, element);
  if (content.is_set(element)) {
    return push_number(view, parameter.type, parameter.type.bits_at(content.bytes, element));
  }
  if (array.type == HandleType::kResult) fail_as_unset(view, array, element);
  return view.push_nil();
}

std::vector<std::uint32_t> extents_of(const View& view, Handle array) {
  const Array& input = view.of.job.arrays[view.lab.parameters[array.index].array];
  return input.shape.empty() ? std::vector{std::uint32_t(length_of(view, array))} : input.shape;
}

int push_extents(View& view, Handle array) {
  lua_newtable(view.lua);
  lua_Integer position = 0;
  for (const std::uint32_t extent : extents_of(view, array)) {
    view.push_integer(extent);
    lua_rawseti(view.lua, -2, ++position);
  }
  return 1;
}

int push_at_coordinates(View& view, Handle array) {
  const std::vector<std::uint32_t> extents = extents_of(view, array);
  const std::string& name = view.lab.parameters[array.index].name;
  if (std::size_t(lua_gettop(view.lua)) != extents.size() + 1) {
    throw std::invalid_argument(
        fmt::format("{} has {}", name, count_of(extents.size(), "dimension")));
  }
  std::size_t element = 0;
  int place = 1;
  for (const std::uint32_t extent : extents) {
    const std::int64_t at = view.integer_at(++place, "a coordinate");
    if (at < 0 || at >= extent) {
      throw std::out_of_range(
          fmt::format("{} is outside a dimension of {} whose extent is {}", at, name, extent));
    }
    element = element * extent + std::size_t(at);
  }
  return push_content(view, array, content_of(view, array), element);
}

int push_slice(View& view, Handle array) {
  const auto length = std::int64_t(length_of(view, array));
  const std::int64_t first = lua_isnoneornil(view.lua, 2) ? 0 : view.integer_at(2, "the start");
  const std::int64_t end = lua_isnoneornil(view.lua, 3) ? length : view.integer_at(3, "the end");
  if (first < 0 || first > end || end > length) {
    throw std::out_of_range(fmt::format("[{}..{}) is not within {}, which has {}", first, end,
                                        view.lab.parameters[array.index].name,
                                        count_of(length, "element")));
  }
  script::spend(view.lua, std::uint64_t(end - first));
  const ArrayContent content = content_of(view, array);
  lua_createtable(view.lua, int(end - first), 0);
  for (std::int64_t element = first; element < end; ++element) {
    push_content(view, array, content, std::size_t(element));
    lua_rawseti(view.lua, -2, element - first + 1);
  }
  return 1;
}

/// For the offsets of a matrix or graph in CSR form.
int push_row_of(View& view, Handle array) {
  const double entry = view.number_at(2, "the entry");
  const ArrayContent offsets = content_of(view, array);
  const course::NumberType& type = offsets.parameter.type;
  if (!offsets.parameter.element.is_number()) throw std::invalid_argument("offsets are numbers");
  const std::size_t length = length_of(view, array);
  std::size_t low = 0;
  for (std::size_t high = length; low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (type.value_of(type.bits_at(offsets.bytes, middle)) > entry) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low == 0 || low == length ? view.push_nil() : view.push_integer(std::int64_t(low - 1));
}

int push_is_set(View& view, Handle array) {
  int is_whole = 0;
  const lua_Integer element = lua_tointegerx(view.lua, 2, &is_whole);
  if (is_whole == 0 || element < 0 || std::size_t(element) >= length_of(view, array)) {
    return view.push_flag(false);
  }
  const ArrayContent content = content_of(view, array);
  const std::size_t fields = content.parameter.element.fields.size();
  bool is_set =
      array.type != HandleType::kInput || view.of.job.arrays[content.parameter.array].initialized;
  for (std::size_t field = 0; field < fields; ++field) {
    is_set = is_set && content.is_set(std::size_t(element) * fields + field);
  }
  return view.push_flag(is_set);
}

int push_is_as_expected(View& view, Handle array) {
  const ArrayContent got = content_of(view, array);
  const ArrayContent wanted = content_of(view, {HandleType::kExpected, array.index});
  const course::ElementType& type = got.parameter.element;
  const std::size_t numbers = type.numbers_in(wanted.bytes);
  script::spend(view.lua, numbers);
  for (std::size_t number = 0; number < numbers; ++number) {
    if (!wanted.is_set(number)) continue;
    if (got.is_set(number) &&
        type.bits_at(got.bytes, number) == type.bits_at(wanted.bytes, number)) {
      continue;
    }
    return view.push_flag(false);
  }
  return view.push_flag(true);
}

int push_element_name(View& view, Handle array) {
  const Array& named = view.of.job.arrays[view.lab.parameters[array.index].array];
  return view.push_text(explain::describe(explain::element_of(named, element_at(view, array, 2))));
}

int mark_wrong(View& view, Handle array) {
  const std::uint32_t element = element_at(view, array, 2);
  script::spend(view.lua, 16);
  view.verdict.wrong_elements[view.lab.parameters[array.index].array].push_back(element);
  return 0;
}

}  // namespace

std::size_t length_of(const View& view, Handle array) {
  const course::Parameter& parameter = view.lab.parameters[array.index];
  return view.of.job.arrays[parameter.array].bytes.size() / parameter.element.bytes;
}

std::uint32_t element_at(const View& view, Handle array, int place) {
  const std::int64_t element = view.integer_at(place, "an index");
  const std::size_t length = length_of(view, array);
  if (element >= 0 && std::size_t(element) < length) return std::uint32_t(element);
  throw std::out_of_range(fmt::format("{}[{}] is outside the array, which has {} from index 0",
                                      view.lab.parameters[array.index].name, element,
                                      count_of(length, "element")));
}

int push_element(View& view, Handle array, int place) {
  return push_content(view, array, content_of(view, array), element_at(view, array, place));
}

int push_parameter(View& view, std::size_t parameter) {
  const course::Parameter& declared = view.lab.parameters[parameter];
  if (declared.is_array) return view.push(HandleType::kResult, parameter);
  const auto& bytes = std::get<Bytes>(view.of.job.arguments.at(parameter));
  return push_content(view, {}, {declared, bytes, {}}, 0);
}

int push_number(const View& view, const course::NumberType& type, std::uint64_t bits) {
  if (type.family == course::NumberType::Family::kFloat) {
    lua_pushnumber(view.lua, type.value_of(bits));
    return 1;
  }
  // A double cannot hold every integer of eight bytes.
  return view.push_integer(type.bytes == sizeof bits ? std::bit_cast<std::int64_t>(bits)
                                                     : std::int64_t(type.value_of(bits)));
}

ViewMembers array_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"input", kField,
       [](View& view, Handle it) { return view.push(HandleType::kInput, it.index); }},
      {"expected", kField,
       [](View& view, Handle it) { return view.push(HandleType::kExpected, it.index); }},
      {"name", kField,
       [](View& view, Handle it) { return view.push_text(view.lab.parameters[it.index].name); }},
      {"shape", kKeptField, push_extents},
      {"name_of", kMethod, push_element_name},
      {"at", kMethod, push_at_coordinates},
      {"list", kMethod, push_slice},
      {"row_of", kMethod, push_row_of},
      {"is_set", kMethod, push_is_set},
      {"is_as_expected", kMethod, push_is_as_expected},
      {"mark_wrong", kMethod, mark_wrong},
      {"watch", kMethod, watch_array},
      {"reads", kMethod, push_reads},
      {"writes", kMethod, push_writes},
      {"changes", kMethod, push_changes},
      {"last_write", kMethod, push_last_write},
      {"readers", kMethod, push_readers},
      {"writers", kMethod, push_writers},
      {"changers", kMethod, push_changers},
  };
  return kMembers;
}

}  // namespace cdplab::grade
