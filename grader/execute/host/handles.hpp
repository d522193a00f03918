/// @file
/// The objects behind handles such as `cudaStream_t`.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "execute/host/allowance.hpp"
#include "execute/host/refusal.hpp"

namespace cdplab::execute::host {

/// Handles rise and are never used twice, so a stale one is always recognised.
template <typename Handle>
Handle new_handle() {
  static std::atomic<std::uintptr_t> last = 0x1000;
  return reinterpret_cast<Handle>(last += 0x10);
}

template <typename Handle, typename Object>
class Handles {
 public:
  /// @param noun Such as `a stream`.
  /// @param code,kind Of the refusal of a handle that is not here.
  Handles(const char* noun, cudaError_t code, Kind kind) : noun_(noun), code_(code), kind_(kind) {}

  Handle add(Object object, Handle handle = new_handle<Handle>()) {
    allowance().keep(kBytesOfObject);
    objects_.emplace(handle, std::move(object));
    return handle;
  }

  Object& operator[](Handle handle) {
    const auto found = objects_.find(handle);
    if (found != objects_.end()) return found->second;
    throw Refusal{.code = code_,
                  .kind = kind_,
                  .problem = std::string("is given ") + noun_ + " that does not exist",
                  .why =
                      "a handle is valid from the call that creates it until it is destroyed or "
                      "the device is reset. On a GPU, a stale one may crash the program.",
                  .fix = "create it before this call, and destroy it only after its last use."};
  }

  void remove(Handle handle) {
    (*this)[handle];
    objects_.erase(handle);
    allowance().give_back(kBytesOfObject);
  }

  std::map<Handle, Object>& all() { return objects_; }

 private:
  // Far more than it takes, since some calls look at every stream.
  static constexpr std::size_t kBytesOfObject = 16'384;

  const char* noun_;
  cudaError_t code_;
  Kind kind_;
  std::map<Handle, Object> objects_;
};

}  // namespace cdplab::execute::host
