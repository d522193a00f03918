/// @file
/// `cdplab doctor`: tries each piece that cdplab needs, and says how to get what is missing.

#include <fmt/format.h>

#include <functional>
#include <set>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/version.hpp"
#include "cli/context.hpp"
#include "compile/host/build.hpp"
#include "compile/nvcc.hpp"
#include "compile/nvrtc.hpp"
#include "compile/text.hpp"
#include "execute/host/host_run.hpp"

namespace cdplab::cli {
namespace {

struct Piece {
  std::string name;
  bool is_needed = true;
  std::function<std::string()> examine;  ///< Says what it found, or throws what is wrong.
  std::string remedy;
  std::string builds_on;  ///< The piece without which this one cannot be tried.
};

constexpr const char* kTrialKernel =
    "__global__ void trial(int n) { if (n > 0) trial<<<1, 1>>>(n - 1); }\n";

void require_built(const compile::Build& build) {
  if (build.ptx.empty())
    throw CannotJudge(compile::presentable(build.log.substr(0, build.log.find('\n'))));
}

std::string examine_temporary_folder() { return TemporaryFolder().path().parent_path(); }

std::string examine_host_compiler(const compile::Toolkit& toolkit) {
  if (toolkit.host_compiler.empty()) {
    const std::string chosen = environment_variable("NVCC_CCBIN");
    throw CannotJudge(chosen.empty() ? "g++ was not found"
                                     : "NVCC_CCBIN names " + chosen + ", which is not there");
  }
  const Finished answer = run_program({.argv = {toolkit.host_compiler, "--version"}});
  if (!answer.exit.succeeded()) {
    throw CannotJudge(toolkit.host_compiler.string() + " " + answer.exit.describe());
  }
  return std::string(compile::between(answer.out, "", "\n"));
}

std::string examine_toolkit(const compile::Toolkit& toolkit) {
  constexpr int kOldestCuda = 12;
  if (toolkit.nvcc.empty()) {
    const std::string chosen = environment_variable("CDPLAB_CUDA");
    throw CannotJudge(chosen.empty() ? "nvcc was not found"
                                     : "CDPLAB_CUDA names " + chosen + ", which has no bin/nvcc");
  }
  const std::string release = toolkit.version();
  std::string found = fmt::format("{} in {}", release, toolkit.root.string());
  if (compile::number_after(release, "") < kOldestCuda) throw CannotJudge(found + " is too old");
  if (toolkit.include_folders.empty()) throw CannotJudge(found + " lacks cuda_runtime.h");
  if (toolkit.device_runtime.empty()) throw CannotJudge(found + " lacks libcudadevrt.a");
  const compile::Sandbox open(compile::SandboxMethod::kNone, toolkit);
  compile::Nvcc nvcc(toolkit, open);
  const compile::Build build = nvcc.compile({.text = kTrialKernel});
  require_built(build);
  require_built(nvcc.link(build));
  return found;
}

std::string examine_nvrtc(const compile::Toolkit& toolkit) {
  const compile::Sandbox open(compile::SandboxMethod::kNone, toolkit);
  require_built(compile::Nvrtc(toolkit, open).compile({.text = kTrialKernel}));
  return toolkit.nvrtc;
}

std::string examine_runtime() {
  if (!exists(runtime_library())) throw CannotJudge(runtime_library().string() + " is missing");
  const TemporaryFolder folder;
  const std::filesystem::path source = folder.path() / "trial.cu";
  write_file(source,
             fmt::format("{}int main() {{ trial<<<1, 1>>>(1); return cudaDeviceSynchronize(); }}\n",
                         kTrialKernel));
  const compile::HostProgram host = compile::build_program({.sources = {source}});
  const auto require_no_error = [](const std::vector<Finding>& findings) {
    if (has_error(findings)) throw CannotJudge(findings.front().message);
  };
  require_no_error(host.findings);
  const sim::Program program(execute::modules_of(host.ptx), execute::user_files_of(host));
  const execute::ProgramRun ran =
      execute::run_whole_program(host, program, {.schedule = sim::schedule_named("children-last")});
  require_no_error(ran.run.findings);
  if (!ran.exit.succeeded()) throw CannotJudge("a correct program " + ran.exit.describe());
  return runtime_library();
}

std::string examine_cache() {
  const std::filesystem::path folder = user_cache_folder();
  if (folder.empty()) throw CannotJudge("HOME is not set");
  write_file(folder / "trial", "");
  remove(folder / "trial");
  return folder;
}

std::string examine_labs(const Arguments& arguments) {
  const course::Course course(own_course_options(arguments));
  return fmt::format("{} in {}", course.load_all().size(),
                     (course.options().root / "labs").string());
}

std::string examine_sandbox(const compile::Toolkit& toolkit, const Arguments& arguments) {
  const compile::SandboxChoice choice =
      compile::choose_sandbox(toolkit, {course_options(arguments).root / "solutions"});
  if (choice.method == compile::SandboxMethod::kNone) {
    throw CannotJudge(fmt::to_string(fmt::join(choice.problems, "; ")));
  }
  return std::string(sandbox_name(choice.method));
}

std::string examine_card() {
  const gpu::Opened opened = gpu::open_card();
  if (!opened.card) throw CannotJudge(opened.problem);
  return opened.card->name();
}

std::vector<Piece> all_pieces(const compile::Toolkit& toolkit, const Arguments& arguments) {
  return {
      {"Scratch space", true, examine_temporary_folder,
       "Set TMPDIR to a folder that you can write in."},
      {"C++ compiler", true, [&] { return examine_host_compiler(toolkit); },
       "Install g++ (on Debian and Ubuntu: sudo apt install g++), or name one in NVCC_CCBIN.",
       "Scratch space"},
      {"CUDA Toolkit", true, [&] { return examine_toolkit(toolkit); },
       "Install all of version 12.0 or later (with conda: conda install -c conda-forge cuda-nvcc "
       "cuda-nvrtc-dev), or name its folder in CDPLAB_CUDA. If nvcc refuses your g++, name an "
       "older one in NVCC_CCBIN.",
       "C++ compiler"},
      {"Labs", true, [&] { return examine_labs(arguments); },
       "Go to the course's folder, or name it in CDPLAB_ROOT. Restore any file that is named "
       "above."},
      {"NVRTC", false, [&] { return examine_nvrtc(toolkit); },
       "Checks are slower without it. Install the toolkit's cuda-nvrtc-dev package.",
       "CUDA Toolkit"},
      {"Host runtime", false, examine_runtime,
       "Whole programs and labs with host code need it. Build or install cdplab again with the "
       "toolkit that you use.",
       "CUDA Toolkit"},
      {"Cache", false, examine_cache,
       "Checks are slower without it. Set XDG_CACHE_HOME to a folder that you can write in."},
      {"Sandbox", false, [&] { return examine_sandbox(toolkit, arguments); },
       "Only grading a class needs one. Use Linux 5.13 or later, or install bubblewrap.",
       "Scratch space"},
      {"GPU", false, examine_card,
       "Everything works without one. To use one as well, install a driver as new as the toolkit, "
       "and see that nvidia-smi lists the card."},
  };
}

int run_doctor(const Arguments& arguments) {
  const report::Style style = report::style_for(stdout);
  const compile::Toolkit toolkit = compile::find_toolkit();
  constexpr std::size_t kIndent = 23;
  bool is_ready = true;
  std::set<std::string> working = {""};
  fmt::print("cdplab {}\n\n", version());
  for (const Piece& piece : all_pieces(toolkit, arguments)) {
    const auto show = [&](const char* state, report::Color color, std::string_view text) {
      fmt::print("{}{:<14}{}", paint(fmt::format("{:<9}", state), color, style), piece.name,
                 report::wrap(std::string(kIndent, ' '), report::printable(text), style.width)
                     .substr(kIndent));
    };
    if (!working.contains(piece.builds_on)) {
      show("untried", report::Color::kDim, "it needs: " + piece.builds_on);
      continue;
    }
    try {
      show("ok", report::Color::kGreen, piece.examine());
      working.insert(piece.name);
    } catch (const std::runtime_error& problem) {
      is_ready = is_ready && !piece.is_needed;
      show(piece.is_needed ? "MISSING" : "optional",
           piece.is_needed ? report::Color::kRed : report::Color::kYellow, problem.what());
      fmt::print("{}", report::wrap(std::string(kIndent, ' '), piece.remedy, style.width));
    }
    std::fflush(stdout);
  }
  fmt::print("\n{}\n",
             is_ready ? "Ready to check labs." : "Not ready: mend what is marked MISSING.");
  return is_ready ? kExitPassed : kExitFailed;
}

}  // namespace

Command doctor_command() {
  return {"doctor", "Show what is installed and what is missing", {}, run_doctor};
}

}  // namespace cdplab::cli
