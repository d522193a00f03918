#include "execute/gpu/messages.hpp"

#include <cstring>

#include "base/parts.hpp"

namespace cdplab::gpu {
namespace {

/// Both ends are the same program, so plain data can travel as it lies in memory.
struct LaunchSettings {
  Dim3 grid;
  Dim3 block;
  std::uint32_t shared_bytes = 0;
  bool as_device_graph = false;
  DeviceLimits limits;
};

constexpr char kScalarMark = 's';
constexpr char kArrayMark = 'a';

std::string as_text(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }
Bytes as_bytes(std::string_view text) { return {text.begin(), text.end()}; }

std::string as_text(const ArrayArgument& pointer) {
  return join_parts({std::to_string(pointer.array), std::to_string(pointer.offset)});
}

ArrayArgument as_pointer(std::string_view text) {
  const std::vector<std::string> numbers = split_parts(text);
  return {std::stoul(numbers.at(0)), std::stoul(numbers.at(1))};
}

}  // namespace

std::string encode_job(const Job& job) {
  const LaunchSettings settings{job.grid, job.block, job.shared_bytes, job.as_device_graph,
                                job.limits};
  std::vector<std::string> arguments;
  for (const Argument& argument : job.arguments) {
    const auto* scalar = std::get_if<Bytes>(&argument);
    arguments.push_back(scalar != nullptr
                            ? kScalarMark + as_text(*scalar)
                            : kArrayMark + as_text(std::get<ArrayArgument>(argument)));
  }
  std::vector<std::string> arrays;
  arrays.reserve(job.arrays.size());
  for (const Array& array : job.arrays) {
    arrays.push_back(join_parts({array.is_constant ? array.name : "", as_text(array.bytes)}));
  }
  return join_parts({job.kernel,
                     std::string(reinterpret_cast<const char*>(&settings), sizeof settings),
                     join_parts(arguments), join_parts(arrays)});
}

Job decode_job(std::string_view bytes) {
  const std::vector<std::string> parts = split_parts(bytes);
  LaunchSettings settings;
  std::memcpy(&settings, parts.at(1).data(), sizeof settings);
  Job job{.kernel = parts[0],
          .grid = settings.grid,
          .block = settings.block,
          .shared_bytes = settings.shared_bytes,
          .as_device_graph = settings.as_device_graph,
          .limits = settings.limits};
  for (const std::string& argument : split_parts(parts.at(2))) {
    const std::string value = argument.substr(1);
    job.arguments.push_back(argument.front() == kScalarMark ? Argument(as_bytes(value))
                                                            : as_pointer(value));
  }
  for (const std::string& array : split_parts(parts.at(3))) {
    const std::vector<std::string> named = split_parts(array);
    job.arrays.push_back(
        {.name = named.at(0), .bytes = as_bytes(named.at(1)), .is_constant = !named[0].empty()});
  }
  return job;
}

std::string encode_outcome(const Outcome& outcome) {
  std::vector<std::string> parts = {std::to_string(outcome.error), outcome.error_text,
                                    outcome.leaked ? "leaked" : "",
                                    std::to_string(outcome.microseconds)};
  for (const Bytes& array : outcome.arrays) parts.push_back(as_text(array));
  return join_parts(parts);
}

Outcome decode_outcome(std::string_view bytes) {
  const std::vector<std::string> parts = split_parts(bytes);
  Outcome outcome{.error = std::stoi(parts.at(0)),
                  .error_text = parts.at(1),
                  .leaked = !parts.at(2).empty(),
                  .microseconds = std::stof(parts.at(3))};
  for (std::size_t i = 4; i < parts.size(); ++i) outcome.arrays.push_back(as_bytes(parts[i]));
  return outcome;
}

}  // namespace cdplab::gpu
