/// @file
/// Grids, their launches and their printed lines, as a rule sees them.

#include "grade/rules/view.hpp"

namespace cdplab::grade {
namespace {

const Grid& viewed_grid(const View& view, Handle handle) {
  return view.evidence->run.grids[handle.index];
}

const Line& viewed_line(const View& view, Handle handle) {
  return view.evidence->lines[handle.index];
}

int push_grid_or_nil(const View& view, GridIndex grid) {
  return grid == kHost ? view.push_nil() : view.push(HandleType::kGrid, grid);
}

/// Nil for the host, and on a card.
int push_part_of_thread(const View& view, const ThreadRef& thread, std::uint32_t ThreadRef::*part) {
  return thread.grid == kHost ? view.push_nil() : view.push_integer(thread.*part);
}

int push_parent(View& view, Handle grid) {
  return push_grid_or_nil(view, viewed_grid(view, grid).launcher.grid);
}

int push_children(View& view, Handle self) {
  const std::vector<Grid>& grids = view.record().grids;
  if (view.children.empty()) {
    view.children.resize(grids.size());
    for (GridIndex child = 0; child < grids.size(); ++child) {
      const GridIndex parent = grids[child].launcher.grid;
      if (parent != kHost) view.children[parent].push_back(child);
    }
  }
  return view.push_list(HandleType::kGrid, view.children[self.index]);
}

int push_dimensions(const View& view, const Dim3& shape) {
  script::push(view.lua, {script::Record{{"x", {std::int64_t{shape.x}}},
                                         {"y", {std::int64_t{shape.y}}},
                                         {"z", {std::int64_t{shape.z}}}}});
  return 1;
}

std::string_view stream_name(StreamKind kind) {
  switch (kind) {
    case StreamKind::kHost: return "host";
    case StreamKind::kImplicit: return "default";
    case StreamKind::kNamed: return "named";
    case StreamKind::kPerThread: return "per-thread";
    case StreamKind::kFireAndForget: return "fire-and-forget";
    case StreamKind::kTail: return "tail";
    case StreamKind::kGraph: return "graph";
  }
  return "";
}

int push_arguments(const View& view, const std::vector<LaunchArgument>& arguments);

int push_argument(const View& view, const LaunchArgument& argument) {
  if (!argument.array.empty()) {
    lua_newtable(view.lua);
    view.push_text(argument.array);
    view.set_field("array");
    if (!argument.element) return 1;
    view.push_integer(*argument.element);
    view.set_field("element");
    return 1;
  }
  if (const auto* whole = std::get_if<std::int64_t>(&argument.number)) {
    return view.push_integer(*whole);
  }
  if (const auto* real = std::get_if<double>(&argument.number)) {
    lua_pushnumber(view.lua, *real);
    return 1;
  }
  return argument.members.empty() ? view.push_flag(false) : push_arguments(view, argument.members);
}

/// By position and by name, since the names are a student's choice.
int push_arguments(const View& view, const std::vector<LaunchArgument>& arguments) {
  lua_checkstack(view.lua, 8);
  script::spend(view.lua, 32 * arguments.size());
  lua_newtable(view.lua);
  lua_Integer position = 0;
  for (const LaunchArgument& argument : arguments) {
    push_argument(view, argument);
    lua_pushvalue(view.lua, -1);
    lua_rawseti(view.lua, -3, ++position);
    if (argument.name.empty()) {
      lua_pop(view.lua, 1);
    } else {
      view.set_field(argument.name);
    }
  }
  return 1;
}

}  // namespace

ViewMembers grid_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"depth", kField,
       [](View& view, Handle it) { return view.push_integer(viewed_grid(view, it).depth); }},
      {"parent", kField, push_parent},
      {"children", kKeptField, push_children},
      {"launch", kField,
       [](View& view, Handle it) { return view.push(HandleType::kLaunch, it.index); }},
      {"kernel", kField,
       [](View& view, Handle it) { return view.push_text(viewed_grid(view, it).kernel); }},
      {"number", kField, [](View& view, Handle it) { return view.push_integer(it.index + 1); }},
      {"args", kKeptField,
       [](View& view, Handle it) {
         return push_arguments(view, viewed_grid(view, it).arguments.values());
       }},
      {"blocks", kField,
       [](View& view, Handle it) {
         return view.push_integer(std::int64_t(viewed_grid(view, it).grid.volume()));
       }},
      {"threads", kField,
       [](View& view, Handle it) {
         return view.push_integer(std::int64_t(viewed_grid(view, it).block.volume()));
       }},
      {"grid_dim", kKeptField,
       [](View& view, Handle it) { return push_dimensions(view, viewed_grid(view, it).grid); }},
      {"block_dim", kKeptField,
       [](View& view, Handle it) { return push_dimensions(view, viewed_grid(view, it).block); }},
      {"stream", kField,
       [](View& view, Handle it) {
         return view.push_text(stream_name(viewed_grid(view, it).stream_kind));
       }},
      {"stream_id", kField,
       [](View& view, Handle it) { return view.push_integer(viewed_grid(view, it).stream); }},
      {"instructions", kField,
       [](View& view, Handle it) {
         return view.push_integer(std::int64_t(viewed_grid(view, it).instructions));
       }},
  };
  return kMembers;
}

ViewMembers launch_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"grid", kField, push_parent},
      {"block", kField,
       [](View& view, Handle it) {
         return push_part_of_thread(view, viewed_grid(view, it).launcher, &ThreadRef::block);
       }},
      {"thread", kField,
       [](View& view, Handle it) {
         return push_part_of_thread(view, viewed_grid(view, it).launcher, &ThreadRef::thread);
       }},
  };
  return kMembers;
}

ViewMembers line_members() {
  using enum ViewMember::Form;
  static constexpr ViewMember kMembers[] = {
      {"text", kField,
       [](View& view, Handle it) { return view.push_text(viewed_line(view, it).text); }},
      {"grid", kField,
       [](View& view, Handle it) {
         return push_grid_or_nil(view, viewed_line(view, it).call->thread.grid);
       }},
      {"block", kField,
       [](View& view, Handle it) {
         return push_part_of_thread(view, viewed_line(view, it).call->thread, &ThreadRef::block);
       }},
      {"thread", kField,
       [](View& view, Handle it) {
         return push_part_of_thread(view, viewed_line(view, it).call->thread, &ThreadRef::thread);
       }},
      {"number", kField, [](View& view, Handle it) { return view.push_integer(it.index + 1); }},
  };
  return kMembers;
}

}  // namespace cdplab::grade
