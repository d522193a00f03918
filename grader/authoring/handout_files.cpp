#include "authoring/handout_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace cdplab::authoring {
namespace {

constexpr const char* kHandoutLauncher = R"sh(#!/usr/bin/env bash
# Runs an installed cdplab on this folder's labs. Without one, it builds the grader that is here.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)

# `init` notes which cdplab made this folder, since that one may not be on PATH.
made_by=
# shellcheck disable=SC1091
[[ ! -f $root/.cdplab/made-by.sh ]] || source "$root/.cdplab/made-by.sh"

while read -r program <&3; do
  # One with labs beside it is the launcher of another folder, or this script.
  program=$(readlink -f -- "$program") || continue
  if [[ -x $program && ! -d ${program%/*}/labs && (${1:-} != docs || ! -d $root/grader) ]]; then
    CDPLAB_ROOT=$root exec -a "$0" "$program" "$@" 3<&-
  fi
done 3< <(echo "$made_by" && type -ap cdplab)

if [[ ! -f $root/.build-and-run ]]; then
  echo "cdplab: no installed cdplab is on PATH; docs/install.md tells how to get one." >&2
  exit 3
fi
# shellcheck disable=SC1091
source "$root/.build-and-run"
)sh";

constexpr const char* kHandoutWorkflow = R"yaml(name: Check the labs

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - id: grader
        uses: actions/cache/restore@v4
        with:
          path: |
            build
            ~/.local/share/cdplab
          key: cdplab-${{ hashFiles('grader/**', 'meson*', 'environment.yml') }}
      # The key vouches for the cached build, so the fresh checkout must not look newer than it.
      - run: find grader meson.build meson_options.txt -exec touch -d 2000-01-01 {} +
      - name: Build the grader
        run: bash ./cdplab --version
      - if: steps.grader.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: |
            build
            ~/.local/share/cdplab
          key: ${{ steps.grader.outputs.cache-primary-key }}
      - name: Check every lab
        run: bash ./cdplab check --all --gpu=off
)yaml";

constexpr const char* kHandoutReadme = R"md(# Labs on CUDA Dynamic Parallelism

You write kernels that launch kernels, and `cdplab` tells you what is wrong with them and why. It
needs Linux and no GPU; for Windows, a Mac or only a browser, see [Installing](docs/install.md).
Where cdplab is not installed yet, the first run takes a few minutes.

```sh
./cdplab list           # the labs and your progress
./cdplab check          # check the first unfinished lab
./cdplab check --watch  # the same, at each save
./cdplab hint           # one hint for what fails now
./cdplab debug          # step through it; in VS Code, press F5
./cdplab pack           # the file to hand in
```

Read a lab's lesson, then edit its one file. The manual starts at [docs/index.md](docs/index.md).

| Lesson | Your file |
| --- | --- |
)md";

/// Adds the files under a folder that have one of these extensions.
void allow_tree(const std::filesystem::path& root, const std::filesystem::path& folder,
                const std::set<std::string>& extensions, CourseFiles& files) {
  std::error_code absent;
  std::filesystem::recursive_directory_iterator walk(root / folder, absent);
  for (; walk != std::filesystem::recursive_directory_iterator(); ++walk) {
    const std::filesystem::path& path = walk->path();
    const std::string name = path.filename().string();
    if (name.starts_with('.') || name == "tests" || name == "bench" || name == "installs" ||
        walk->is_symlink()) {
      walk.disable_recursion_pending();
    } else if (walk->is_regular_file() && extensions.contains(path.extension().string())) {
      files[folder / path.lexically_relative(root / folder)] = read_file(path);
    }
  }
}

}  // namespace

bool is_text_file(const std::filesystem::path& file) {
  static const std::set<std::string> kText = {
      "",    ".build", ".cpp", ".css", ".cu", ".cuh", ".h",        ".hpp", ".html", ".in",  ".inc",
      ".js", ".json",  ".lua", ".md",  ".py", ".sh",  ".skeleton", ".svg", ".toml", ".txt", ".yml"};
  return kText.contains(file.extension().string());
}

CourseFiles student_files(const course::Lab& lab) {
  if (lab.files.skeleton.empty()) {
    throw InputError(
        fmt::format("there is no labs/{0}/{1}.skeleton; make it a copy of {1}.cu as "
                    "it should be handed out",
                    lab.folder, lab.name));
  }
  const std::filesystem::path folder = std::filesystem::path("labs") / lab.folder;
  CourseFiles files = {{folder / (lab.name + ".cu"), lab.skeleton},
                       {folder / (lab.name + ".skeleton"), lab.skeleton},
                       {folder / "lab.toml", read_file(lab.files.manifest)}};
  for (const compile::Header& header : lab.headers) files[folder / header.name] = header.text;
  for (const auto& [name, script] : lab.scripts) {
    if (script.home != course::LabScript::Home::kLab) continue;
    files[folder / (name + ".lua")] = script.source.text;
  }

  std::map<std::string, std::filesystem::path> present;
  for (const std::filesystem::path& layer : lab.files.folders) {
    for (const auto& entry : std::filesystem::directory_iterator(layer)) {
      if (entry.is_regular_file()) present.emplace(entry.path().filename(), entry.path());
    }
  }
  std::string mentions;
  for (const char* name : {"README.md", "main.cu", "meson.build"}) {
    if (present.contains(name)) mentions += files[folder / name] = read_file(present[name]);
  }
  for (const auto& [name, path] : present) {
    const bool is_named = std::ranges::any_of(
        std::string_view("(<\"'"),
        [&, &file = name](char mark) { return mentions.find(mark + file) != std::string::npos; });
    if (is_named && name != "expected.json") files.emplace(folder / name, read_file(path));
  }
  return files;
}

CourseFiles common_handout_files(const std::filesystem::path& root,
                                 std::span<const course::Lab> labs, Sources sources) {
  std::string readme = kHandoutReadme;
  for (const course::Lab& lab : labs) {
    readme += fmt::format("| [{0} {1}](labs/{2}/README.md) | `labs/{2}/{3}.cu` |\n", lab.label(),
                          lab.title, lab.folder, lab.name);
  }
  CourseFiles files = {{"cdplab", kHandoutLauncher},
                       {"README.md", readme},
                       {".gitattributes", "* text=auto eol=lf\n"},
                       {".gitignore", "/build*/\n/.cdplab/\n"}};
  const auto allow = [&](const char* from, const char* to) {
    if (is_regular_file(root / from)) files[to] = read_file(root / from);
  };
  for (const char* name : {"meson.build", "meson_options.txt", "labs/meson.build"})
    allow(name, name);
  for (const char* name : {".clangd", ".vscode/launch.json", ".vscode/tasks.json"})
    allow(name, name);
  allow_tree(root, ".vscode/extensions", {".js", ".json"}, files);
  allow_tree(root, "labs/common", {".cuh"}, files);
  allow_tree(root, "docs",
             {".md", ".svg", ".png", ".cu", ".cuh", ".build", ".py", ".css", ".js", ".html", ""},
             files);
  if (sources == Sources::kLeftOut || !is_regular_file(root / "grader" / "meson.build"))
    return files;

  // A handout's own `cdplab` is the script above.
  allow(exists(root / ".build-and-run") ? ".build-and-run" : "cdplab", ".build-and-run");
  for (const char* name : {"environment.yml", ".dockerignore"}) allow(name, name);
  allow_tree(root, ".devcontainer", {"", ".json"}, files);
  allow_tree(root, "grader",
             {".build", ".cpp", ".hpp", ".inc", ".cu", ".cuh", ".in", ".map", ".json", ".sh", ".py",
              ".css", ".js", ".html"},
             files);
  files[".github/workflows/check.yml"] = kHandoutWorkflow;
  return files;
}

}  // namespace cdplab::authoring
