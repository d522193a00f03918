#include "course/profile_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "base/errors.hpp"
#include "course/cases.hpp"

namespace cdplab::course {
namespace {

std::vector<std::string> names_to_profile(const Lab& lab) {
  std::vector<std::string> names;
  for (const Case& each : lab.cases) {
    if (!each.hidden) names.push_back(each.name);
  }
  for (const Settings& each : lab.profile.cases) names.push_back(each.text("name"));
  return names;
}

std::size_t public_bytes(const Case& of) {
  std::size_t bytes = 1;
  for (const Array& array : of.job.arrays) bytes += array.bytes.size();
  return of.hidden ? 0 : bytes;
}

void read_flat(const Settings& flat, const FileFinder& find_file, ProfileSettings& profile) {
  flat.allow_only({"file", "blocks", "threads"});
  const std::optional<FoundFile> found = find_file(flat.text("file"));
  if (!found) {
    flat.fail("file", fmt::format("there is no file \"{}\" beside lab.toml", flat.text("file")));
  }
  profile.flat_file = flat.text("file");
  profile.flat_source = found->content;
  if (flat.has("blocks")) profile.flat_grid = read_shape(flat, "blocks");
  if (flat.has("threads")) profile.flat_block = read_shape(flat, "threads");
}

}  // namespace

void read_profile_settings(const Settings& settings, const Job& pattern,
                           const FileFinder& find_file, Lab& lab) {
  settings.allow_only({"usual_case", "flat", "case"});
  ProfileSettings& profile = lab.profile;
  profile.pattern = pattern;
  for (const Settings& each : settings.tables("case")) {
    const std::string name = each.text("name");
    if (std::ranges::count(lab.cases, name, &Case::name) > 0 ||
        std::ranges::count(names_to_profile(lab), name) > 0) {
      each.fail("name", fmt::format("there is already a case named \"{}\"", name));
    }
    profile.cases.push_back(each);
  }
  profile.usual_case = settings.text("usual_case", "");
  if (settings.has("usual_case") &&
      std::ranges::count(names_to_profile(lab), profile.usual_case) == 0) {
    settings.fail("usual_case", fmt::format("there is no public case \"{}\"", profile.usual_case));
  }
  if (settings.has("flat")) read_flat(settings.table("flat"), find_file, profile);
}

Case case_to_profile(const Lab& lab, const std::string& name) {
  const std::string& wanted = name.empty() ? lab.profile.usual_case : name;
  if (wanted.empty()) return *std::ranges::max_element(lab.cases, {}, public_bytes);
  for (const Case& each : lab.cases) {
    if (each.name == wanted && !each.hidden) return each;
  }
  // Only the files that graded cases use travel with a lab.
  const FileFinder among_known = [&](const std::string& file) -> std::optional<FoundFile> {
    for (const InputFile& each : lab.input_files) {
      if (each.path.filename() == file && !each.is_hidden)
        return FoundFile{each.path, each.content};
    }
    return std::nullopt;
  };
  for (const Settings& each : lab.profile.cases) {
    if (each.text("name") != wanted) continue;
    return read_case(each, lab.parameters, lab.profile.pattern, "public", among_known);
  }
  throw InputError(fmt::format("{} has no case '{}' to profile. It has {}", lab.name, wanted,
                               fmt::join(names_to_profile(lab), ", ")));
}

void set_scalar(const Lab& lab, const std::string& assignment, Case& of) {
  const std::size_t equals = std::min(assignment.find('='), assignment.size());
  const Parameter* parameter = lab.parameter(assignment.substr(0, equals));
  if (parameter == nullptr || parameter->is_array || equals == assignment.size()) {
    std::vector<std::string> names;
    for (const Parameter& each : lab.parameters) {
      if (!each.is_array) names.push_back(each.name);
    }
    throw InputError(fmt::format("'{}' is not NAME=VALUE for a scalar of {}. Its scalars are: {}",
                                 assignment, lab.kernel, fmt::join(names, ", ")));
  }
  Bytes& bytes = std::get<Bytes>(of.job.arguments[std::size_t(parameter - lab.parameters.data())]);
  const char* last = assignment.data() + assignment.size();
  double value = 0;
  const auto [end, error] = std::from_chars(assignment.data() + equals + 1, last, value);
  if (error != std::errc{} || end != last || !parameter->type.holds(value) ||
      bytes.size() != parameter->type.bytes) {
    throw InputError(fmt::format("'{}' is no value for `{} {}`", assignment.substr(equals + 1),
                                 parameter->spelling, parameter->name));
  }
  const std::uint64_t bits = parameter->type.bits_for(value);
  std::memcpy(bytes.data(), &bits, bytes.size());
}

}  // namespace cdplab::course
