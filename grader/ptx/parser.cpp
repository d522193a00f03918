#include "ptx/parser.hpp"

#include <string>
#include <unordered_map>
#include <utility>

#include "ptx/body.hpp"
#include "ptx/debug_info.hpp"
#include "ptx/declaration.hpp"
#include "ptx/lexer.hpp"

namespace cdplab::ptx {
namespace {

class ModuleParser {
 public:
  ModuleParser(std::string_view text, Names names) : text_(text), names_(names), lexer_(text) {}

  Module parse() && {
    while (!lexer_.at(Token::Sort::kEnd)) parse_item();
    return std::move(module_);
  }

 private:
  void parse_item() {
    if (lexer_.accept(".version") || lexer_.accept(".address_size") || lexer_.accept(".target")) {
      do {
        lexer_.take();
      } while (lexer_.accept(","));
    } else if (lexer_.accept(".file")) {
      parse_file();
    } else if (lexer_.accept(".section")) {
      if (lexer_.at(".debug_info") && !module_.source)
        module_.source = std::make_shared<DebugSource>(text_);
      lexer_.skip_past('}');
    } else if (lexer_.accept(".pragma") || lexer_.accept(".alias")) {
      lexer_.skip_past(';');
    } else if (!lexer_.accept(";")) {
      parse_symbol(parse_linkage());
    }
  }

  void parse_file() {
    const auto number = std::uint32_t(lexer_.integer());
    if (!lexer_.at(Token::Sort::kString) || lexer_.peek().text.size() < 2) lexer_.fail("a file");
    const std::string_view quoted = lexer_.take().text;
    module_.files[number] = unescape(quoted.substr(1, quoted.size() - 2));
    while (lexer_.accept(",")) lexer_.integer();
  }

  /// Bytes outside ASCII are written as a backslash and three octal digits.
  static std::string unescape(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] != '\\' || i + 1 == text.size()) {
        plain += text[i];
      } else if (i + 3 < text.size() && text.find_first_not_of("01234567", i + 1) > i + 3) {
        plain += char(std::stoi(std::string(text.substr(i + 1, 3)), nullptr, 8));
        i += 3;
      } else {
        plain += text[++i];
      }
    }
    return plain;
  }

  Linkage parse_linkage() {
    if (lexer_.accept(".visible")) return Linkage::kVisible;
    if (lexer_.accept(".weak") || lexer_.accept(".common")) return Linkage::kWeak;
    if (lexer_.accept(".extern")) return Linkage::kExtern;
    return Linkage::kInternal;
  }

  void parse_symbol(Linkage linkage) {
    if (at_declaration(lexer_)) {
      for (Variable& variable : parse_declarations(lexer_)) {
        variable.linkage = linkage;
        module_.variables.push_back(std::move(variable));
      }
      return;
    }
    Function function{.linkage = linkage, .is_kernel = lexer_.accept(".entry")};
    if (!function.is_kernel) lexer_.expect(".func");
    function.results = parse_parameters(function);
    function.name = lexer_.word();
    function.parameters = parse_parameters(function);
    parse_tuning(function);
    function.is_defined = !lexer_.accept(";");
    if (function.is_defined) parse_body(lexer_, function, names_);
    lexer_.set_source_line(0);
    add(std::move(function));
  }

  std::vector<std::uint32_t> parse_parameters(Function& function) {
    std::vector<std::uint32_t> indices;
    if (!lexer_.accept("(") || lexer_.accept(")")) return indices;
    do {
      indices.push_back(std::uint32_t(function.variables.size()));
      function.variables.push_back(parse_declaration(lexer_));
    } while (lexer_.accept(","));
    lexer_.expect(")");
    return indices;
  }

  void parse_tuning(Function& function) {
    while (lexer_.at(Token::Sort::kDirective)) {
      const std::string_view directive = lexer_.take().text;
      if (directive == ".pragma") lexer_.skip_past(';');
      if (!lexer_.at(Token::Sort::kNumber)) continue;
      std::uint64_t product = 1;
      do {
        product *= lexer_.integer();
      } while (lexer_.accept(","));
      if (directive == ".maxntid" || directive == ".reqntid") function.max_threads = product;
    }
  }

  void add(Function function) {
    const auto [known, is_new] = function_indices_.emplace(function.name, module_.functions.size());
    if (is_new) {
      module_.functions.push_back(std::move(function));
    } else if (function.is_defined) {
      module_.functions[known->second] = std::move(function);
    }
  }

  std::string_view text_;
  Names names_;
  Lexer lexer_;
  Module module_;
  std::unordered_map<std::string, std::size_t> function_indices_;
};

}  // namespace

Module parse(std::string_view text, Names names) { return ModuleParser(text, names).parse(); }

}  // namespace cdplab::ptx
