#include <array>
#include <cstring>
#include <tuple>

#include "execute/host/api_functions.hpp"
#include "execute/host/session.hpp"

namespace cdplab::execute::host {
namespace {

template <typename Result, typename... Arguments>
std::optional<std::uint64_t> unpack_and_call(Result (*function)(Arguments...),
                                             std::string_view packed) {
  if (packed.size() != (sizeof(Arguments) + ... + 0)) return std::nullopt;
  std::tuple<Arguments...> values;
  const auto take = [&](auto& value) {
    std::memcpy(static_cast<void*>(&value), packed.data(), sizeof value);
    packed.remove_prefix(sizeof value);
  };
  std::apply([&](auto&... each) { (take(each), ...); }, values);
  return std::uint64_t(std::apply(function, values));
}

}  // namespace

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
std::optional<std::uint64_t> dispatch(const Message& message) {
  switch (message.request.number) {
    case wire::kLaunchKernel: return unpack_and_call(cudaLaunchKernel, message.payload);
#define CDPLAB_CALL(name)      \
  case wire::kNumberOf_##name: \
    return unpack_and_call(::name, message.payload);
#include "execute/host/api_functions.inc"
#undef CDPLAB_CALL
    default: return std::nullopt;
  }
}
#pragma GCC diagnostic pop

}  // namespace cdplab::execute::host
