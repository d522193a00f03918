#include "course/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>

namespace cdplab::course {
namespace {

using Extents = std::vector<std::uint32_t>;

double product_of(const Extents& shape) {
  return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<>());
}

class ArgumentReader {
 public:
  ArgumentReader(const Settings& settings, const Supplies& supplies)
      : settings_(settings), arguments_(settings.table("arguments")), supplies_(supplies) {}

  /// Numbers that are written out come first, since shapes may need them.
  void gather(std::span<const Parameter> parameters) {
    for (const Settings& generator : settings_.tables("generate")) {
      for (auto& [name, made] : generate(generator, supplies_)) values_[name] = std::move(made);
    }
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
    arguments_.allow_only(names);
    for (const std::string& name : arguments_.keys()) {
      if (arguments_.form(name) != Settings::Form::kTable) values_[name] = written_values(name);
    }
    for (const Parameter& parameter : parameters) {
      const std::string& name = parameter.name;
      if (arguments_.form(name) == Settings::Form::kTable)
        values_[name] = generated_values(parameter);
      if (values_.contains(name)) continue;
      settings_.fail("name", fmt::format("this case gives no value for `{0}`; add "
                                         "`arguments.{0} = ...`",
                                         name));
    }
  }

  void add(const Parameter& parameter, Job& job) const {
    const Values values = values_of(parameter);
    const ElementType& element = parameter.element;
    require_fit(parameter, values);
    Bytes bytes = element.encode(values.numbers);
    if (!parameter.is_array) {
      job.arguments.emplace_back(std::move(bytes));
      return;
    }
    if (parameter.is_constant()) {
      bytes.resize(parameter.constant_length * element.bytes);
    } else {
      job.arguments.emplace_back(ArrayArgument{job.arrays.size()});
    }
    job.arrays.push_back(
        {.name = parameter.name,
         .element_bytes = element.bytes,
         .bytes = std::move(bytes),
         .initialized = values.initialized,
         .shape = parameter.is_constant() ? Extents() : shape_of(parameter, values),
         .members = element.members(),
         .is_constant = parameter.is_constant()});
  }

 private:
  [[noreturn]] void refuse(const Parameter& parameter, const std::string& cause) const {
    if (arguments_.has(parameter.name)) arguments_.fail(parameter.name, cause);
    settings_.fail("generate", cause);
  }

  /// A generator of several arguments does not know how many numbers an unset element has.
  [[nodiscard]] Values values_of(const Parameter& parameter) const {
    Values values = values_.at(parameter.name);
    const std::size_t count =
        values.numbers.size() * (values.initialized ? 1 : parameter.element.fields.size());
    if (count > std::size_t(kMaxElements)) {
      refuse(parameter,
             fmt::format("`{}` holds more than {} numbers", parameter.name, kMaxElements));
    }
    values.numbers.resize(count);
    return values;
  }

  [[nodiscard]] Values written_values(const std::string& name) const {
    if (!arguments_.holds_rows(name)) return {arguments_.numbers(name)};
    const std::vector<std::vector<double>> rows = arguments_.rows(name);
    Values values{.shape = {std::uint32_t(rows.size()), std::uint32_t(rows.front().size())}};
    for (const std::vector<double>& row : rows) {
      if (row.size() != rows.front().size()) arguments_.fail(name, "these rows differ in length");
      values.numbers.insert(values.numbers.end(), row.begin(), row.end());
    }
    return values;
  }

  [[nodiscard]] Values generated_values(const Parameter& parameter) const {
    Supplies supplies = supplies_;
    supplies.fields = parameter.element.fields.size();
    if (!parameter.is_array) supplies.elements = 1;
    if (parameter.is_constant()) supplies.elements = parameter.constant_length;
    if (!parameter.shape.empty())
      supplies.elements = std::size_t(product_of(declared_shape(parameter)));
    Generated made = generate(arguments_.table(parameter.name), supplies);
    if (made.contains(kOnlyOutput)) return std::move(made[kOnlyOutput]);
    if (made.contains(parameter.name)) return std::move(made[parameter.name]);
    refuse(parameter, "this generator makes several arguments; use it as `generate = { ... }`");
  }

  [[nodiscard]] Extents declared_shape(const Parameter& array) const {
    Extents shape;
    for (const std::string& extent : array.shape) {
      const auto scalar = values_.find(extent);
      double size = std::isdigit(extent.front()) != 0 ? std::stod(extent) : -1;
      if (scalar != values_.end() && scalar->second.numbers.size() == 1)
        size = scalar->second.numbers[0];
      if (!(size >= 0 && size <= kMaxElements) || size != std::trunc(size)) {
        refuse(array, fmt::format("the shape of `{}` needs `{}` as a whole number from 0 to {}",
                                  array.name, extent, kMaxElements));
      }
      shape.push_back(std::uint32_t(size));
    }
    if (product_of(shape) * double(array.element.fields.size()) > kMaxElements) {
      refuse(array, fmt::format("`{}` would hold more than {} numbers", array.name, kMaxElements));
    }
    return shape;
  }

  [[nodiscard]] Extents shape_of(const Parameter& array, const Values& values) const {
    const std::size_t fields = array.element.fields.size();
    const std::size_t elements = values.numbers.size() / fields;
    Extents shape = values.shape;
    // The innermost lists of a struct's numbers are its members.
    while (!shape.empty() && product_of(shape) > double(elements)) shape.pop_back();
    if (product_of(shape) != double(elements)) shape.clear();
    if (!array.shape.empty()) {
      const Extents declared = declared_shape(array);
      const bool is_laid_out_otherwise =
          shape.size() > 1 && shape.size() == declared.size() && shape != declared;
      if (product_of(declared) != double(elements) || is_laid_out_otherwise) {
        refuse(
            array,
            fmt::format("`{}` has {} elements, but its shape here is {}", array.name,
                        fmt::join(shape.empty() ? Extents{std::uint32_t(elements)} : shape, " x "),
                        fmt::join(declared, " x ")));
      }
      shape = declared;
    }
    return shape.size() > 1 ? shape : Extents();
  }

  void require_fit(const Parameter& parameter, const Values& values) const {
    const std::size_t fields = parameter.element.fields.size();
    const std::size_t count = values.numbers.size();
    for (std::size_t index = 0; index < count; ++index) {
      const Field& field = parameter.element.field_of(index);
      if (field.type.holds(values.numbers[index])) continue;
      refuse(parameter,
             fmt::format("{} does not fit `{} {}`{}", values.numbers[index], parameter.spelling,
                         parameter.name, field.name.empty() ? "" : ", member " + field.name));
    }
    if (!parameter.is_array && (count != fields || !values.initialized)) {
      refuse(parameter,
             fmt::format("`{}` is not a pointer, so it takes {}", parameter.name,
                         fields == 1 ? "one number" : fmt::format("{} numbers", fields)));
    }
    if (count % fields != 0) {
      refuse(parameter, fmt::format("each element of `{}` takes {} numbers, and {} are given",
                                    parameter.name, fields, count));
    }
    if (parameter.is_constant() &&
        (count > parameter.constant_length * fields || !values.initialized)) {
      refuse(parameter, fmt::format("the constant `{}` takes up to {} numbers", parameter.name,
                                    parameter.constant_length * fields));
    }
  }

  const Settings& settings_;
  Settings arguments_;
  const Supplies& supplies_;
  Generated values_;
};

}  // namespace

void read_arguments(const Settings& settings, std::span<const Parameter> parameters,
                    const Supplies& supplies, Job& job) {
  ArgumentReader reader(settings, supplies);
  reader.gather(parameters);
  for (const Parameter& parameter : parameters) reader.add(parameter, job);
}

}  // namespace cdplab::course
