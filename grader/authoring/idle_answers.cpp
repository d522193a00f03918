#include "authoring/idle_answers.hpp"

#include <fmt/format.h>

#include "compile/source.hpp"

namespace cdplab::authoring {
namespace {

/// One thread launches one child, which runs @p body with the entry's parameters.
std::string launching(const course::Lab& lab, const std::string& stream, const std::string& body) {
  // The solution brings along the structs, constants and headers that an answer must have.
  const std::string source =
      fmt::format("#include <stdio.h>\n#define {0} unused_{0}\n{1}\n#undef {0}\n", lab.kernel,
                  compile::source_text(lab.solution));
  std::vector<std::string> declarations;
  std::vector<std::string> names;
  for (const course::Parameter& parameter : lab.parameters) {
    if (parameter.is_constant()) continue;
    declarations.push_back(parameter.spelling + " " + parameter.name);
    names.push_back(parameter.name);
  }
  if (lab.has_host_entry) {
    // With the host's pointers, it is the host that can store.
    const bool is_for_host = lab.cases.front().job.entry == Entry::kHostWithHostPointers;
    return source + fmt::format(
                        "__global__ void idle_child({1}) {{ {2} }}\n"
                        "void {0}({1}) {{ idle_child<<<1, 1>>>({3}); {4} }}\n",
                        lab.kernel, fmt::join(declarations, ", "), is_for_host ? "" : body,
                        fmt::join(names, ", "), is_for_host ? body : "");
  }
  // The kernel of a device graph may not launch one.
  const std::string start =
      lab.cases.front().job.as_device_graph
          ? body
          : fmt::format("idle_child<<<1, 1, 0, {}>>>({});", stream, fmt::join(names, ", "));
  return source + fmt::format(R"(
__global__ void idle_child({1}) {{ {2} }}
__global__ void {0}({1}) {{
  if (blockIdx.x + blockIdx.y + blockIdx.z + threadIdx.x + threadIdx.y + threadIdx.z == 0) {{ {3} }}
}}
)",
                              lab.kernel, fmt::join(declarations, ", "), body, start);
}

}  // namespace

std::vector<IdleAnswer> idle_answers(const course::Lab& lab) {
  std::string stores;
  for (const course::Parameter& array : lab.parameters) {
    if (!array.is_array || array.is_read_only) continue;
    const course::Field& first = array.element.fields.front();
    stores +=
        fmt::format("{}[0]{}{} = 123; ", array.name, first.name.empty() ? "" : ".", first.name);
  }
  std::vector<IdleAnswer> answers = {
      {"prints a word", launching(lab, "0", R"(printf("idle\n");)")}};
  if (stores.empty()) return answers;
  answers.push_back({"stores a constant", launching(lab, "0", stores)});
  if (lab.has_host_entry) return answers;
  answers.push_back(
      {"stores a constant in a tail launch", launching(lab, "cudaStreamTailLaunch", stores)});
  return answers;
}

}  // namespace cdplab::authoring
