/// @file
/// What a launch passed to its kernel.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace cdplab {

struct LaunchArgument {
  std::string name;  ///< Of the parameter or member; empty if the source gives it none.
  std::string text;  ///< `3`, `&data[3]`, `{x=1, y=2}`, `nullptr` or `<unset>`.
  /// Of a number, a bool or an enumerator; of a pointer, only if it is null.
  std::variant<std::monostate, std::int64_t, double> number;
  std::string array;  ///< What a pointer came from: Array::name, a variable, or `heap block #7`.
  std::optional<std::int64_t> element;  ///< Of that array. It may lie outside it.
  std::vector<LaunchArgument> members;  ///< Of a struct; or an array's first elements.
};

/// Most launches are never looked at, so a run keeps only their bytes until someone asks.
class Arguments {
 public:
  class Store {
   public:
    virtual ~Store() = default;
    [[nodiscard]] virtual std::vector<LaunchArgument> read(std::size_t launch) const = 0;
  };

  Arguments() = default;
  Arguments(std::shared_ptr<const Store> store, std::size_t launch)
      : store_(std::move(store)), launch_(launch) {}

  /// In the order of the parameters. Empty if the kernel was built without debug information.
  [[nodiscard]] std::vector<LaunchArgument> values() const {
    return store_ == nullptr ? std::vector<LaunchArgument>() : store_->read(launch_);
  }

 private:
  std::shared_ptr<const Store> store_;
  std::size_t launch_ = 0;
};

/// `begin=0`. A pointer to the start of an array that has the parameter's name is just `data`.
[[nodiscard]] std::string describe_argument(const LaunchArgument& argument);

/// `(data, begin=0, end=3)`; nothing if there are none.
[[nodiscard]] std::string describe_arguments(std::span<const LaunchArgument> arguments);

}  // namespace cdplab
