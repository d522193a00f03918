/// @file
/// Plain data that passes between C++ and a script.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace cdplab::script {

struct Value;
using List = std::vector<Value>;
using Numbers = std::vector<double>;
using Record = std::map<std::string, Value>;
/// What it throws becomes an error at the line of the script that called it.
using Function = std::function<Value(const List& arguments)>;

/// A script's table arrives as Numbers if it is a list of one or more numbers, as a List if it is
/// any other list or is empty, and as a Record if its keys are texts. A script's function cannot
/// be handed over.
struct Value {
  std::variant<std::monostate, bool, std::int64_t, double, std::string, Numbers, List, Record,
               Function>
      data;

  /// @return Null if it holds something else.
  template <typename T>
  [[nodiscard]] const T* get() const {
    return std::get_if<T>(&data);
  }
  [[nodiscard]] bool is_nil() const { return data.index() == 0; }

  /// Each throws std::invalid_argument, such as "@p what must be a number".
  [[nodiscard]] double number(const std::string& what) const;
  /// @copydoc number
  [[nodiscard]] std::int64_t integer(const std::string& what) const;
  /// @copydoc number
  [[nodiscard]] const std::string& text(const std::string& what) const;
};

}  // namespace cdplab::script
