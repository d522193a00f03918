/// @file
/// Tells a volatile load that polls a flag from one that fetches data, by what becomes of its
/// value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "ptx/module.hpp"
#include "ptx/value_flow.hpp"
#include "ptx/volatile_use.hpp"

namespace cdplab::ptx {

class PollFinder {
 public:
  explicit PollFinder(const Module& module) : module_(module) {}

  /// A value that cannot be followed to its end is not taken for data.
  /// @param function One of the module's.
  [[nodiscard]] VolatileUse of(const Function& function, std::uint32_t instruction);

 private:
  /// How much of the loaded value something holds.
  enum class Share : std::uint8_t { kNothing, kVerdict, kValue };

  struct Fate {
    bool escapes = false;
    bool ends_loop = false;
    Share returned = Share::kNothing;
  };

  class Walk;

  using Call = std::pair<const Function*, std::uint32_t>;

  [[nodiscard]] const ValueFlow& flow_of(const Function& function);
  [[nodiscard]] VolatileUse of_result(Call source, Share share, unsigned depth);
  [[nodiscard]] Fate of_argument(std::string_view callee, std::size_t argument, unsigned depth);
  void index_calls();

  const Module& module_;
  std::map<std::string_view, const Function*> functions_;
  std::map<std::string_view, std::vector<Call>> calls_;  ///< By callee.
  std::map<const Function*, ValueFlow> flows_;
  std::map<std::pair<const Function*, std::size_t>, Fate> arguments_;
  std::size_t visits_ = 0;
};

}  // namespace cdplab::ptx
