/// @file
/// What nvcc's start-up code announces: the host address of each kernel and device variable.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cdplab::execute::host {

struct DeviceName {
  std::string symbol;  ///< In the PTX.
  std::size_t module = 0;
};

struct ManagedVariable {
  DeviceName name;
  void** host_pointer = nullptr;  ///< Host code reaches the variable through this.
  std::uint64_t start = 0;        ///< What that holds.
};

struct Registry {
  std::map<const void*, DeviceName> kernels;
  std::map<const void*, DeviceName> variables;
  std::vector<ManagedVariable> managed;
};

}  // namespace cdplab::execute::host
