#include "course/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>
#include <sstream>

namespace cdplab::course {
namespace {

/// The most numbers in one struct. Each gets a name, and a test in the compiler.
constexpr std::size_t kMostFields = 256;
constexpr std::size_t kConstantBytes = 65'536;

/// `const float* data`, `float2 control[3]`
struct Declaration {
  std::string type_name;
  ElementType type;
  std::string name;
  bool is_pointer = false;
  bool is_const = false;
  std::optional<std::size_t> length;
};

class ParameterReader {
 public:
  ParameterReader(const Settings& entry, Lab& lab) : entry_(entry), lab_(lab) {}

  void read() {
    const Settings structs = entry_.table("structs");
    for (const std::string& name : structs.keys()) read_struct(structs, name);
    for (const std::string& text : entry_.texts("parameters")) read_parameter(text);
    for (const std::string& text : entry_.texts("constants")) read_constant(text);
    const Settings shapes = entry_.table("shapes");
    for (const std::string& name : shapes.keys()) read_shape(shapes, name);
  }

 private:
  Declaration declared(const Settings& table, std::string_view key, const std::string& text) const {
    static const std::regex kForm(
        R"(([\w\s]*\w)(?:\s*(\*)\s*(?:const\s+)?|\s+)([A-Za-z_]\w*)\s*(?:\[\s*([1-9]\d{0,6})\s*\])?\s*)");
    constexpr std::size_t kLongest = 200;
    std::smatch parts;
    if (text.size() > kLongest || !std::regex_match(text, parts, kForm)) {
      table.fail(key,
                 fmt::format("\"{}\" is not a parameter that a lab can pass: write a type such "
                             "as int or float, or a pointer to one, and then a name",
                             text));
    }
    Declaration made{.name = parts[3], .is_pointer = parts[2].matched};
    if (parts[4].matched) made.length = std::stoul(parts[4]);
    std::istringstream words(parts[1]);
    for (std::string word; words >> word;) {
      made.is_const = made.is_const || word == "const";
      if (word != "const") made.type_name += (made.type_name.empty() ? "" : " ") + word;
    }
    const auto own = structs_.find(made.type_name);
    const auto type = own != structs_.end() ? own->second : built_in_type_named(made.type_name);
    if (!type) {
      table.fail(key,
                 fmt::format("\"{}\" is not a parameter that a lab can pass: `{}` is neither a "
                             "number type, nor a vector type such as float4, nor in `structs`",
                             text, made.type_name));
    }
    made.type = *type;
    return made;
  }

  void read_struct(const Settings& structs, const std::string& name) {
    ElementType type = ElementType::empty_struct();
    for (const std::string& text : structs.texts(name)) {
      const Declaration member = declared(structs, name, text);
      if (member.is_pointer) structs.fail(name, "a struct of a lab cannot hold a pointer");
      if (type.fields.size() + member.type.fields.size() * member.length.value_or(1) >
          kMostFields) {
        structs.fail(name, fmt::format("a struct may hold at most {} numbers", kMostFields));
      }
      type.append(member.name, member.type, member.length);
    }
    if (type.fields.empty()) structs.fail(name, R"(list its members: ["float x", "int count"])");

    std::string condition = fmt::format("sizeof({}) == {}", name, type.bytes);
    for (const Field& field : type.fields) {
      condition += fmt::format(" && offsetof({0}, {1}) == {2} && sizeof({0}::{1}) == {3}", name,
                               field.name, field.offset, field.type.bytes);
    }
    lab_.demands.push_back({condition, fmt::format("struct {} {{ {}; }};", name,
                                                   fmt::join(structs.texts(name), "; "))});
    structs_[name] = std::move(type);
  }

  Parameter& add(std::string_view key, const Declaration& declaration, bool is_array) {
    if (lab_.parameter(declaration.name) != nullptr) {
      entry_.fail(key, fmt::format("two parameters are named `{}`", declaration.name));
    }
    return lab_.parameters.emplace_back(Parameter{.name = declaration.name,
                                                  .spelling = declaration.type_name,
                                                  .element = declaration.type,
                                                  .type = declaration.type.fields.front().type,
                                                  .is_array = is_array,
                                                  .array = is_array ? arrays_++ : 0});
  }

  void read_parameter(const std::string& text) {
    const Declaration declaration = declared(entry_, "parameters", text);
    if (declaration.length) {
      entry_.fail("parameters", fmt::format("write \"{}\" as a pointer", text));
    }
    Parameter& parameter = add("parameters", declaration, declaration.is_pointer);
    if (!parameter.is_array) return;
    parameter.is_read_only = declaration.is_const;
    parameter.spelling = (declaration.is_const ? "const " : "") + parameter.spelling + "*";
  }

  void read_constant(const std::string& text) {
    const Declaration declaration = declared(entry_, "constants", text);
    const std::size_t length = declaration.length.value_or(1);
    if (declaration.is_pointer || length * declaration.type.bytes > kConstantBytes) {
      entry_.fail("constants",
                  "a constant is a value or an array of at most 64 KiB: \"float mask[9]\"");
    }
    Parameter& constant = add("constants", declaration, true);
    constant.is_read_only = true;
    constant.constant_length = length;
    lab_.demands.push_back(
        {fmt::format("sizeof({0}) == {1} && sizeof(static_cast<const {2}*>({3}{0})) != 0",
                     constant.name, length * declaration.type.bytes, declaration.type_name,
                     declaration.length ? "" : "&"),
         fmt::format("__constant__ {};", text)});
  }

  void read_shape(const Settings& shapes, const std::string& name) {
    const auto array = std::ranges::find(lab_.parameters, name, &Parameter::name);
    if (array == lab_.parameters.end() || !array->is_array) {
      shapes.fail(name, fmt::format("there is no pointer parameter `{}`", name));
    }
    array->shape = shapes.words(name);
    for (const std::string& extent : array->shape) {
      const Parameter* size = lab_.parameter(extent);
      const bool is_number = !extent.empty() && extent.size() < 8 &&
                             extent.find_first_not_of("0123456789") == std::string::npos;
      if (is_number || (size != nullptr && !size->is_array && size->element.is_number())) continue;
      shapes.fail(name, fmt::format("`{}` is neither a size nor a scalar parameter", extent));
    }
  }

  const Settings& entry_;
  Lab& lab_;
  std::map<std::string, ElementType> structs_;
  std::size_t arrays_ = 0;
};

}  // namespace

void read_parameters(const Settings& entry, Lab& lab) { ParameterReader(entry, lab).read(); }

}  // namespace cdplab::course
