#include "model/arguments.hpp"

namespace cdplab {

std::string describe_argument(const LaunchArgument& argument) {
  if (argument.name.empty()) return argument.text;
  if (argument.array == argument.name && argument.element == 0) return argument.name;
  return argument.name + "=" + argument.text;
}

std::string describe_arguments(std::span<const LaunchArgument> arguments) {
  std::string text;
  for (const LaunchArgument& each : arguments)
    text += (text.empty() ? "(" : ", ") + describe_argument(each);
  return text.empty() ? text : text + ")";
}

}  // namespace cdplab
