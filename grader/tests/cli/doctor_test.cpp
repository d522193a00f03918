#include <gmock/gmock.h>

#include "compile/toolkit.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

struct Ailment {
  const char* name;
  /// Runs in a course, with `cuda`: a toolkit whose files are links to the real one's.
  const char* script;
  int status;
  const char* report;  // The piece, the cause and the remedy.
};

const Ailment kAilments[] = {
    {"None", "", 0, "ok +CUDA Toolkit.*ok +Labs.*ok +Host runtime.*ok +Cache.*Ready"},
    {"NoTemporaryFolder", "export TMPDIR=$PWD/absent", 1, "MISSING +Scratch.*Set TMPDIR"},
    {"NoCompiler", "export NVCC_CCBIN=absent", 1,
     "MISSING +C\\+\\+.*names absent.*Install g.*untried +CUDA"},
    {"BrokenCompiler", "export NVCC_CCBIN=false", 1, "MISSING +C\\+\\+.*status 1.*Install g"},
    {"NoToolkit", "rm cuda/bin/nvcc", 1, "MISSING +CUDA.*no.*bin/nvcc.*Install all"},
    {"OldToolkit", "echo \"echo ', V11.8.89'\" >cuda/bin/nvcc", 1,
     "MISSING +CUDA Toolkit +11.8.89.*old.*12.0"},
    {"NoHeaders", "rm cuda/include", 1, "MISSING +CUDA.*cuda_runtime.h.*Install all"},
    {"NoDeviceRuntime", "rm cuda/lib/libcudadevrt.a", 1,
     "MISSING +CUDA.*libcudadevrt.a.*Install all"},
    {"BrokenLab", "echo nonsense >labs/01_add/lab.toml; rm cuda/bin/nvcc", 1,
     "MISSING +Labs.*lab.toml.*Restore"},
    // Several at once, since each examination takes seconds.
    {"AllThatIsOptional",
     "rm cuda/lib/libnvrtc.so; mkdir -p lone/bin; cp \"$program\" lone/bin; "
     "program=lone/bin/cdplab\n"
     "export XDG_CACHE_HOME=$PWD/labs/01_add/add.cu CDPLAB_SANDBOX=none CUDA_VISIBLE_DEVICES=-1",
     0,
     "optional NVRTC.*cuda-nvrtc-dev.*optional Host runtime.*missing.*install cdplab again.*"
     "optional Cache.*XDG_CACHE_HOME.*optional Sandbox.*bubblewrap.*optional GPU.*driver.*Ready"},
};

class Doctor : public testing::TestWithParam<Ailment> {};

TEST_P(Doctor, NamesThePieceAndItsRemedy) {
  const ScratchCourse course;
  const compile::Toolkit real = compile::find_toolkit();
  const std::filesystem::path cuda = course.root() / "cuda";
  write_file(cuda / "bin/nvcc", "#!/bin/sh\nexec '" + real.nvcc.string() + "' \"$@\"\n");
  permissions(cuda / "bin/nvcc", std::filesystem::perms::owner_all);
  create_directory(cuda / "lib");
  create_symlink(real.nvrtc, cuda / "lib/libnvrtc.so");
  create_symlink(real.device_runtime, cuda / "lib/libcudadevrt.a");
  create_symlink(real.include_folders.at(0), cuda / "include");

  const Finished examined =
      run_program({.argv = {"sh", "-c", std::string(GetParam().script) + "\n\"$program\" doctor"},
                   .folder = course.root(),
                   .environment = {{"program", cdplab_program()},
                                   {"CDPLAB_ROOT", course.root()},
                                   {"CDPLAB_CUDA", cuda},
                                   {"NVCC_CCBIN", real.host_compiler}}});
  EXPECT_THAT(examined.out, testing::ContainsRegex(GetParam().report)) << examined.err;
  EXPECT_EQ(examined.exit.status, GetParam().status);
}

INSTANTIATE_TEST_SUITE_P(Ailments, Doctor, testing::ValuesIn(kAilments),
                         [](const auto& row) { return row.param.name; });

}  // namespace
}  // namespace cdplab::scratch
