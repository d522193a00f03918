/// @file
/// `cdplab docs`: the manual of an installed cdplab. In a checkout the launcher does this itself.

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/lock.hpp"
#include "base/process.hpp"
#include "cli/context.hpp"

namespace cdplab::cli {
namespace {

int run_docs(const Arguments& /*arguments*/) {
  const std::filesystem::path cache = user_cache_folder();
  if (!find_program("doxygen") || !find_program("python3") || cache.empty()) {
    fmt::print(stderr, "This is Markdown. With Doxygen and Python 3 installed, it is a site.\n");
    fmt::print("{}\n", manual_page("index.md"));
    return kExitPassed;
  }
  const std::filesystem::path site = cache / "site";
  const Descriptor lock = wait_for_lock(site / "lock");
  const Finished built =
      run_program({.argv = {"python3", "-B", shipped_folder() / "docs/site/build.py", site}});
  if (!built.exit.succeeded()) {
    throw CannotJudge(fmt::format("{}The site could not be built. Its pages start at {}", built.err,
                                  manual_page("index.md")));
  }
  fmt::print("{}\n", (site / "html/index.html").string());
  return kExitPassed;
}

}  // namespace

Command docs_command() {
  return {"docs", "Build the manual as a site, and print where it starts", {}, run_docs};
}

}  // namespace cdplab::cli
