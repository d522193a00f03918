#include "explain/compiler_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "compile/text.hpp"

namespace cdplab::explain {
namespace {

constexpr std::size_t kErrorsShown = 5;
constexpr std::size_t kWarningsShown = 3;

struct KnownMistake {
  /// The message must hold one of each list.
  std::vector<std::vector<std::string_view>> triggers;
  std::string_view message;  ///< If there is one, the compiler's own becomes a note.
  std::string_view why;
  std::string_view fix;
  Kind kind = Kind::kCompileError;
};

/// The first that fits is used.
const std::vector<KnownMistake>& known_mistakes() {
  static const std::vector<std::string_view> on_device = {"__host__ function", "in device code"};
  static const std::vector<KnownMistake> mistakes = {
      {.triggers = {{"cudaDeviceSynchronize"},
                    {"__host__ function", "in device code", "never defined"}},
       .message = "device code cannot call cudaDeviceSynchronize()",
       .why = "older books and posts use it to wait for child grids, but CUDA 12 removed it from "
              "device code. No thread can wait for a child, or rely on seeing what a child wrote.",
       .fix = "if nothing after the call needs the children, delete it: a grid is not complete "
              "until its children are. Otherwise move that code into a kernel of its own, and "
              "launch it after them in the same stream, or as "
              "next<<<1, 1, 0, cudaStreamTailLaunch>>>(...).",
       .kind = Kind::kLegacyApi},
      {.triggers = {{"\"cudaThreadSynchronize\""}},
       .message = "cudaThreadSynchronize() is an old name of cudaDeviceSynchronize()",
       .why = "CUDA 13 removed the old name. Only the host can wait for the device, and no thread "
              "can wait for a child grid.",
       .fix = "on the host, call cudaDeviceSynchronize(). In a kernel, __syncthreads() waits for "
              "the threads of the block; to run code after the children, launch it as a kernel "
              "into cudaStreamTailLaunch.",
       .kind = Kind::kLegacyApi},
      {.triggers = {{"\"cudaThreadExit\"", "\"cudaThreadSetLimit\"", "\"cudaThreadGetLimit\"",
                     "\"cudaThreadSetCacheConfig\"", "\"cudaThreadGetCacheConfig\""}},
       .why = "CUDA 13 removed the calls whose names begin with cudaThread.",
       .fix =
           "write cudaDevice in place of cudaThread, and cudaDeviceReset() for cudaThreadExit()."},
      {.triggers = {{"to \"cudaMemLocation\""}},
       .why = "since CUDA 13, cudaMemPrefetchAsync() and cudaMemAdvise() take a location in place "
              "of a device's number, and a prefetch takes flags before its stream.",
       .fix =
           "pass cudaMemLocation{cudaMemLocationTypeDevice, device}, or "
           "cudaMemLocation{cudaMemLocationTypeHost} for the CPU. Give a prefetch 0 as its flags."},
      {.triggers = {{"cudaStreamSynchronize", "cudaEventSynchronize", "cudaStreamQuery",
                     "cudaEventQuery"},
                    on_device},
       .why = "a thread can put work in order, but can never wait for it or ask if it is done.",
       .fix = "move the code that needs the result into a kernel, and launch that later in the "
              "same stream, or into cudaStreamTailLaunch."},
      {.triggers = {{"\"cudaStreamCreate\""}, on_device},
       .why = "device code can create only non-blocking streams.",
       .fix = "call cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)."},
      {.triggers = {{"\"cudaEventCreate\""}, on_device},
       .why = "device code can create only events without timing.",
       .fix = "call cudaEventCreateWithFlags(&event, cudaEventDisableTiming)."},
      {.triggers = {{"\"cudaMemcpy\"", "\"cudaMemset\""}, on_device},
       .why = "this call waits for the device, which only the host can do.",
       .fix = "use a loop, memcpy or memset. The Async forms work too, but like a child grid they "
              "finish later."},
      {.triggers = {{"__global__ function call must be configured"}},
       .message = "a kernel is called like a function, without <<<blocks, threads>>>",
       .why = "a __global__ function runs only as a grid of its own, so it needs a launch shape.",
       .fix = "launch it, as in child<<<1, 1>>>(...). If this thread should do the work itself, "
              "make the function __device__."},
      {.triggers = {{"function call cannot be configured"}},
       .why = "only a __global__ function can be launched with <<<...>>>.",
       .fix = "declare the function as __global__ void, or call it without <<<...>>>."},
      {.triggers = {{"\"std::", "constexpr __host__ function"}, on_device},
       .why = "device code can call only __device__ functions, and the C++ library has none.",
       .fix = "use printf for output, min and max without std::, and plain arrays. Mark a "
              "function of your own as __device__, even a constexpr one."},
      {.triggers = {{"calling a __host__ function"}},
       .why = "a function without __device__ is compiled for the CPU only.",
       .fix = "if the function is yours, write __device__ before its return type."},
      {.triggers = {{"is undefined in device code", "a host variable"}},
       .why = "a variable outside any function lives in the CPU's memory, unless it is marked.",
       .fix = "declare it __device__, or pass its value as an argument."},
      {.triggers = {{"a pointer to local memory", "a pointer to shared memory"}},
       .why = "local memory belongs to one thread, and shared memory to one block.",
       .fix = "pass the value itself, or a pointer to global memory."},
      {.triggers = {{"\"cudaStream_t\""}, {"parameter of type \"size_t\""}},
       .why = "the third value of a launch is its shared memory, and the stream is the fourth.",
       .fix = "write <<<blocks, threads, 0, stream>>>."},
      {.triggers = {{"\"__reduce_"}, {"_sync\" is undefined"}},
       .why = "this function needs compute capability 8.0, and labs are built for 7.5.",
       .fix = "combine the lanes' values in a loop of __shfl_down_sync() or __shfl_xor_sync()."},
      {.triggers = {{"identifier"}, {"is undefined"}},
       .fix = "check the spelling. A kernel, function or variable must be declared above its first "
              "use."},
      {.triggers = {{"never defined"}},
       .why = "all that the code uses must be defined in a file that is built: a lab's one file, "
              "or a file or library on the command line.",
       .fix = "add the definition, or make its name and parameters match the declaration."},
      {.triggers = {{"is defined in two files"}},
       .fix = "keep one definition, or make it inline. A file that another includes must not be "
              "named on the command line too."},
      {.triggers = {{"No such file or directory", "Permission denied"}},
       .why = "only this one file is compiled. It can include the headers of C++, CUDA and the "
              "lab, but no other file.",
       .fix = "check the name. If the header is your own, copy its code into this file."},
      {.triggers = {{"declaration is incompatible", "already been declared", "redeclar"},
                    {"/include/"}},
       .why = "nvcc includes much of the C library in every file, so names such as time and "
              "index are taken.",
       .fix = "choose another name."},
      {.triggers = {{"#include nested"}}, .fix = "do not let the file include itself."},
      {.triggers = {{"past the limit"}},
       .why = "an answer needs a small part of this. The usual causes are a template or macro "
              "that expands without end, an #include of the wrong file, and a huge array.",
       .fix = "remove or shrink it."},
  };
  return mistakes;
}

/// Characters that word processors and web pages put in place of those that C++ needs.
struct Lookalike {
  std::string_view bytes;
  std::string_view name;
  std::string_view meant;
};

constexpr Lookalike kLookalikes[] = {
    {"\u201c", "a curly quote", "\""},
    {"\u201d", "a curly quote", "\""},
    {"\u201e", "a curly quote", "\""},
    {"\u2018", "a curly quote", "'"},
    {"\u2019", "a curly quote", "'"},
    {"\u00a0", "a no-break space", "a space"},
    {"\u202f", "a no-break space", "a space"},
    {"\u3000", "a full-width space", "a space"},
    {"\u200b", "a zero-width space", "nothing"},
    {"\ufeff", "a zero-width space", "nothing"},
    {"\u2013", "a dash", "-"},
    {"\u2014", "a dash", "-"},
    {"\u2212", "a typeset minus sign", "-"},
    {"\uff1b", "a full-width semicolon", ";"},
    {"\uff0c", "a full-width comma", ","},
    {"\uff08", "a full-width bracket", "("},
    {"\uff09", "a full-width bracket", ")"},
};

void replace_message(Finding& finding, std::string message) {
  finding.notes.insert(finding.notes.begin(), "the compiler says: " + finding.message);
  finding.message = std::move(message);
}

/// The first one outside comments and string literals, where they do no harm.
bool explain_lookalike(Finding& finding, std::string_view line) {
  bool in_string = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    if (line[i] == '"') in_string = !in_string;
    if (in_string) continue;
    if (rest.starts_with("//") || rest.starts_with("/*")) break;
    for (const Lookalike& lookalike : kLookalikes) {
      if (!rest.starts_with(lookalike.bytes)) continue;
      replace_message(finding, "this line has " + std::string(lookalike.name) + " in its code");
      finding.labels.front().where.column = int(i) + 1;
      finding.why =
          "word processors, slides and web pages swap in characters that look like "
          "those of C++, and the compiler does not accept them.";
      finding.fix = "replace it with " + std::string(lookalike.meant) +
                    " here and wherever else it was pasted.";
      return true;
    }
  }
  return false;
}

/// The fields that CUDA 13 took out of cudaDeviceProp, and the attributes that hold their values.
constexpr std::pair<std::string_view, std::string_view> kRemovedProperties[] = {
    {"clockRate", "cudaDevAttrClockRate"},
    {"memoryClockRate", "cudaDevAttrMemoryClockRate"},
    {"deviceOverlap", "cudaDevAttrGpuOverlap"},
    {"computeMode", "cudaDevAttrComputeMode"},
    {"kernelExecTimeoutEnabled", "cudaDevAttrKernelExecTimeout"},
    {"maxTexture1DLinear", "cudaDevAttrMaxTexture1DLinearWidth"},
    {"singleToDoublePrecisionPerfRatio", "cudaDevAttrSingleToDoublePrecisionPerfRatio"},
    {"cooperativeMultiDeviceLaunch", ""},
};

bool explain_removed_property(Finding& finding) {
  if (!compile::contains(finding.message, "cudaDeviceProp")) return false;
  for (const auto& [field, attribute] : kRemovedProperties) {
    // CUDA's front end and the host's compiler quote a name in different ways.
    const auto names_it = [&, &name = field](const char* lead, const char* end) {
      return compile::contains(finding.message, fmt::format("{}{}{}", lead, name, end));
    };
    if (!names_it("member \"", "\"") && !names_it("named '", "'") &&
        !names_it("named \u2018", "\u2019")) {
      continue;
    }
    replace_message(finding, fmt::format("CUDA 13 removed {} from cudaDeviceProp", field));
    finding.why =
        "older books and samples read it there, and compile only with CUDA 12 or earlier.";
    finding.fix = attribute.empty()
                      ? "delete its use: cooperative launches across devices are gone too."
                      : fmt::format(
                            "read it into an int, in any version, with "
                            "cudaDeviceGetAttribute(&value, {}, device).",
                            attribute);
    return true;
  }
  return false;
}

void explain_error(Finding& finding, std::string_view source_line) {
  if (explain_lookalike(finding, source_line) || explain_removed_property(finding)) return;
  const auto holds_one = [&](const std::vector<std::string_view>& words) {
    return std::ranges::any_of(words,
                               [&](auto word) { return compile::contains(finding.message, word); });
  };
  for (const KnownMistake& mistake : known_mistakes()) {
    if (!std::ranges::all_of(mistake.triggers, holds_one)) continue;
    if (!mistake.message.empty()) replace_message(finding, std::string(mistake.message));
    finding.kind = mistake.kind;
    finding.why = mistake.why;
    finding.fix = mistake.fix;
    return;
  }
}

/// Keeps the first few, and one for each line: the others there usually follow from it.
std::vector<Finding> first_few(const std::vector<Finding>& findings, std::size_t count) {
  std::vector<Finding> kept;
  std::set<std::pair<std::string, int>> seen;
  for (const Finding& finding : findings) {
    const SourceLocation where =
        finding.labels.empty() ? SourceLocation{finding.message} : finding.labels[0].where;
    const bool is_new = seen.emplace(where.file, where.line).second;
    const bool is_major = finding.kind == Kind::kLegacyApi &&
                          std::ranges::count(kept, Kind::kLegacyApi, &Finding::kind) == 0;
    if ((is_new && kept.size() < count) || is_major) kept.push_back(finding);
  }
  if (seen.size() > kept.size()) {
    kept.back().notes.push_back(fmt::format("{} more not shown", seen.size() - kept.size()));
  }
  return kept;
}

}  // namespace

std::vector<Finding> advise_on_build(
    std::vector<Finding> findings,
    const std::function<std::optional<std::string>(const std::string& file)>& source_of) {
  std::string file;
  std::string text;
  std::vector<std::string_view> lines;
  for (Finding& finding : findings) {
    if (finding.kind != Kind::kCompileError || !finding.fix.empty()) continue;
    const SourceLocation where =
        finding.labels.empty() ? SourceLocation() : finding.labels[0].where;
    if (where.line > 0 && where.file != file) {
      file = where.file;
      text = source_of(file).value_or("");
      lines = compile::split_lines(text);
    }
    const bool has_line = where.line > 0 && where.line <= std::ssize(lines);
    explain_error(finding, has_line ? lines[where.line - 1] : "");
  }
  return first_few(findings, has_error(findings) ? kErrorsShown : kWarningsShown);
}

}  // namespace cdplab::explain
