/// @file
/// `file`: an array that is stored beside the lab.

#include <fmt/core.h>
#include <strings.h>

#include <filesystem>

#include "course/data_file.hpp"

namespace cdplab::course {

Generated generate_file(const Settings& settings, const Supplies& supplies) {
  settings.allow_only({"name"});
  const std::filesystem::path name = settings.text("name");
  const std::optional<FoundFile> file = supplies.find_file(name);
  if (!file) {
    settings.fail("name", fmt::format("there is no file \"{}\" beside this one; its name may hold "
                                      "letters, digits and - _ .",
                                      name.string()));
  }
  const bool is_npy = strcasecmp(name.extension().c_str(), ".npy") == 0;
  return {{kOnlyOutput, is_npy ? read_npy(*file) : read_number_text(*file)}};
}

}  // namespace cdplab::course
