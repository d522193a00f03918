#include <gtest/gtest.h>

#include <filesystem>
#include <future>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/process.hpp"

namespace cdplab {
namespace {

namespace fs = std::filesystem;

/// The real launcher in a checkout without sources, on a machine whose tools are scripts.
class Launcher : public testing::Test {
 protected:
  Launcher() {
    for (const char* file :
         {"cdplab", "grader/setup.sh", "environment.yml", "meson.build", "meson_options.txt"}) {
      create_directories((root_ / file).parent_path());
      fs::copy_file(fs::path(CDPLAB_SOURCE_DIR) / file, root_ / file);
    }
    create_directories(bin_);
    for (const char* tool : {"awk", "bash", "cat", "cp", "env", "find", "flock", "mkdir", "mv",
                             "readlink", "rm", "sed", "sort", "tail", "touch"}) {
      create_symlink(find_program(tool).value(), bin_ / tool);
    }
    add_tool("id", "echo 0");
    add_tool("g++", "echo 12");
    add_tool("nvcc", "echo 'release 12.4, V12.4.1'");
    add_tool("pkg-config", R"([ ! -e "$HOME/lacks-$1" ])");
    add_tool("meson", R"([ "$1" = --version ] && echo 1.0.1 || touch "$2/build.ninja")");
    add_tool("program", R"(echo "$CDPLAB_ROOT|$PWD|$1"; exit 7)");
    add_tool("ninja", R"([ ! -e "$HOME/broken" ] && echo build >> "$HOME/log" &&
                         mkdir -p "$2/grader/cli" && cp "$HOME/bin/program" "$2/grader/cli/cdplab")");
    write_file(home_ / "log", "");
  }

  void add_tool(const std::string& name, const std::string& script) const {
    write_file(bin_ / name, "#!/bin/sh\n" + script + '\n');
    fs::permissions(bin_ / name, fs::perms::owner_all);
  }

  [[nodiscard]] Finished launch(const fs::path& launcher = {},
                                const std::string& word = "a b") const {
    return run_program({.argv = {launcher.empty() ? root_ / "cdplab" : launcher, word},
                        .folder = bin_,
                        .environment = {{"PATH", bin_}, {"HOME", home_}, {"CDPLAB_CUDA", toolkit_}},
                        .inherit_environment = false});
  }

  [[nodiscard]] std::string log() const { return read_file(home_ / "log"); }

  TemporaryFolder folder_;
  fs::path home_ = canonical(folder_.path());
  fs::path toolkit_ = home_;
  fs::path bin_ = home_ / "bin";
  fs::path root_ = home_ / "my cours\u00e9";
};

TEST_F(Launcher, PassesOnItsFolderArgumentsAndStatusThroughALink) {
  create_symlink(root_ / "cdplab", bin_ / "link");
  const Finished run = launch(bin_ / "link");
  EXPECT_EQ(run.out, root_.string() + '|' + bin_.string() + "|a b\n") << run.err;
  EXPECT_EQ(run.exit.status, 7);
}

TEST_F(Launcher, BuildsOnceForTwoRunsAndAgainAfterAChange) {
  auto other = std::async(std::launch::async, [this] { return launch(); });
  EXPECT_EQ(launch().exit.status, 7);
  EXPECT_EQ(other.get().exit.status, 7);
  EXPECT_EQ(launch().err, "");
  EXPECT_EQ(log(), "build\n");

  write_file(root_ / "grader/new.cpp", "");
  last_write_time(root_ / "grader/new.cpp",
                  fs::file_time_type::clock::now() + std::chrono::hours(1));
  EXPECT_EQ(launch().exit.status, 7);
  EXPECT_EQ(log(), "build\nbuild\n");
}

TEST_F(Launcher, BuildsAgainForAnotherToolkitOnlyToRunAProgram) {
  EXPECT_EQ(launch().exit.status, 7);
  toolkit_ = home_ / "other";
  create_directory_symlink(home_, toolkit_);
  EXPECT_EQ(launch({}, "check").exit.status, 7);
  EXPECT_EQ(log(), "build\n");
  EXPECT_EQ(launch({}, "run").exit.status, 7);
  EXPECT_EQ(launch({}, "run").exit.status, 7);
  EXPECT_EQ(log(), "build\nbuild\n");
}

TEST_F(Launcher, NeverBuildsForTheTabKey) {
  EXPECT_EQ(launch({}, "complete").exit.status, 1);
  EXPECT_EQ(log(), "");
}

TEST_F(Launcher, NeverRunsAProgramThatFailedToBuild) {
  EXPECT_EQ(launch().exit.status, 7);
  remove(root_ / "build/launcher.stamp");
  write_file(home_ / "broken", "");
  EXPECT_EQ(launch().exit.status, 3);
  EXPECT_EQ(launch().out, "");
}

TEST_F(Launcher, AsksAptOnlyForWhatTheCommandLacks) {
  write_file(home_ / "lacks-fmt", "");
  write_file(home_ / "lacks-gmock", "");
  add_tool("apt-cache", "");
  add_tool("apt-get", R"(case "$*" in
      --print-uris*) echo "'uri' file 4500000 hash" ;;
      *install*) echo "$*" | sed 's/.*recommends //' >> "$HOME/log"; rm "$HOME/lacks-fmt" ;;
    esac)");
  const Finished run = launch();
  EXPECT_EQ(log(), "libfmt-dev\nbuild\n");
  EXPECT_NE(run.err.find("about 5 MB"), std::string::npos) << run.err;
}

TEST_F(Launcher, AsksCondaForNoSecondToolkit) {
  write_file(home_ / "lacks-fmt", "");
  add_tool("conda", R"(echo "$*" >> "$HOME/log"; mkdir -p "$4/conda-meta"; rm "$HOME/lacks-fmt")");
  EXPECT_EQ(launch().exit.status, 7);
  EXPECT_NE(log().find(" gxx=12 meson>=1.0 "), std::string::npos);
  EXPECT_EQ(log().find("cuda"), std::string::npos);
  EXPECT_EQ(log().find("gtest"), std::string::npos);
}

TEST_F(Launcher, TurnsToCondaForgeThroughPipWhereAptsMesonIsTooOld) {
  add_tool("meson",
           R"([ "$1" != --version ] && touch "$2/build.ninja" || cat "$HOME/meson-version")");
  write_file(home_ / "meson-version", "0.61.2\n");
  add_tool("apt-cache", "echo '  Candidate: 0.61.2-1'");
  add_tool("apt-get", R"(case "$*" in *install*) echo apt >> "$HOME/log" ;; esac)");
  add_tool("python3", R"(case "$1" in *conda_forge.py)
      echo "$3 $4" >> "$HOME/log"; echo 1.9 > "$HOME/meson-version" ;; esac)");
  EXPECT_EQ(launch().exit.status, 7);
  EXPECT_EQ(log(), "gxx=12 meson>=1.0\nbuild\n");
}

TEST_F(Launcher, SaysWhatToDoIfItCannotInstall) {
  add_tool("nvcc", "echo 'release 11.8, V11.8.89'");
  EXPECT_NE(launch().err.find("CDPLAB_CUDA names"), std::string::npos);
  toolkit_.clear();
  const Finished run = launch();
  EXPECT_EQ(run.exit.status, 3);
  EXPECT_EQ(run.out, "");
  EXPECT_NE(run.err.find("CUDA Toolkit 12"), std::string::npos) << run.err;
  EXPECT_NE(run.err.find("Miniforge"), std::string::npos);
}

}  // namespace
}  // namespace cdplab
