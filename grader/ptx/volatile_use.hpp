/// @file
/// What a volatile access does with its value.
#pragma once

#include <cstdint>

namespace cdplab::ptx {

enum class VolatileUse : std::uint8_t {
  kNone,  ///< Not volatile, or part of a library's own synchronisation.
  kData,  ///< A store, or a load whose value is stored, printed or used as an address.
  kTest,  ///< The value is only compared.
  kWait,  ///< The value decides whether the loop round the load goes on.
};

}  // namespace cdplab::ptx
