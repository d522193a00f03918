#include "course/views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "course/manifest.hpp"
#include "course/settings.hpp"

namespace cdplab::course {
namespace {

/// A key of a view, whose value names a parameter.
struct ViewRole {
  std::string_view key;
  bool is_array = true;
  std::vector<std::string_view> members;  ///< That its elements need; none for plain numbers.
};

std::vector<ViewRole> roles_of_view(std::string_view kind) {
  if (kind == "graph") return {{"offsets"}, {"edges"}, {"discovered"}, {"finished"}, {"parent"}};
  if (kind == "image") return {{"pixels"}, {"width", false}};
  if (kind == "ranges") return {{"array"}};
  if (kind == "cells") return {{"points", true, {"x", "y"}}, {"cells", true, {"x", "y", "size"}}};
  return {};
}

void require_role(const Settings& view, const ViewRole& role, const Lab& lab) {
  const std::string name = view.text(role.key);
  const Parameter* parameter = lab.parameter(name);
  if (parameter == nullptr || parameter->is_array != role.is_array) {
    view.fail(role.key, fmt::format("the entry has no {} parameter `{}`",
                                    role.is_array ? "pointer" : "scalar", name));
  }
  for (const std::string_view member : role.members) {
    if (std::ranges::count(parameter->element.fields, member, &Field::name) == 0) {
      view.fail(role.key, fmt::format("the elements of `{}` need a member `{}`", name, member));
    }
  }
}

void require_sound_view(const Settings& view, const Lab& lab) {
  const std::vector<ViewRole> roles =
      roles_of_view(view.choice("kind", {"graph", "image", "ranges", "steps", "cells"}));
  std::vector<std::string_view> keys = {"kind"};
  for (const ViewRole& role : roles) keys.push_back(role.key);
  view.allow_only(keys);
  for (const ViewRole& role : roles) require_role(view, role, lab);
}

/// Findings then speak of the array's elements as pixels.
void mark_image(const View& view, const Lab& lab, Case& each) {
  Array& image = each.job.arrays[lab.parameter(view.at("pixels"))->array];
  const double columns = lab.scalar(each, view.at("width"));
  const std::size_t count = image.bytes.size() / image.element_bytes;
  if (columns >= 1 && columns <= double(count)) image.image_width = std::uint32_t(columns);
}

void watch_readers(const View& view, const Lab& lab, Case& each) {
  Trace& trace = each.job.arrays[lab.parameter(view.at("array"))->array].trace;
  trace = trace | Trace::kReaders;
}

}  // namespace

void prepare_view(Lab& lab) {
  if (lab.view.empty()) return;
  require_sound_view(Settings::load(lab.files.manifest, kLabFormat).table("view"), lab);
  for (Case& each : lab.cases) {
    if (lab.view.at("kind") == "image") mark_image(lab.view, lab, each);
    if (lab.view.at("kind") == "ranges") watch_readers(lab.view, lab, each);
  }
}

std::vector<View> views_of(const Lab& lab) {
  const View steps = {{"kind", "steps"}};
  std::vector<View> views;
  if (!lab.view.empty()) views.push_back(lab.view);
  const bool is_loop = !lab.cases.empty() && lab.cases.front().job.as_device_graph;
  if (is_loop && lab.view != steps) views.push_back(steps);
  return views;
}

}  // namespace cdplab::course
